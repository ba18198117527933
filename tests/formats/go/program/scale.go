package main

func double(c *crate) int {
	return 2 * verify(c)
}

//go:noinline
func verify(c *crate) int {
	if c.weight < 0 {
		panic("a crate cannot weigh less than nothing")
	}
	return c.weight
}
