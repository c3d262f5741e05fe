"""The page where a customer confirms or corrects their booking. Its link is the only credential."""
