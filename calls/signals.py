from django.dispatch import Signal

# Sent on commit, with `call` and `turn` (None when the call itself changed).
call_changed = Signal()
