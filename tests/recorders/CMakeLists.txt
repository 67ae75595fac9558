# The tests of the recorders.
