"""What Ori does about what it understood. `rules` picks a response, and `agenda` what to ask."""
