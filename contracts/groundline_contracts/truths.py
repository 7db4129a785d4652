"""How people write yes and no."""

# In lower case. A kind of file may know further marks, such as 1 and 0.
TRUTHS = dict.fromkeys(("yes", "y", "true", "t"), True) | dict.fromkeys(("no", "n", "false", "f"), False)
