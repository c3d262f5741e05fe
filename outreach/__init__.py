"""Every text that Ori receives or sends.

A text arrives in `inbound`, is kept on one of the `threads`, and is answered through `sending`, if
`compliance` allows.
"""
