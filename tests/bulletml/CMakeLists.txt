# The tests of bullet patterns.
