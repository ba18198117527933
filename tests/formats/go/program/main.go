// Each function makes the compiler record one kind of thing. The program ends in a panic.
package main

type crate struct {
	next   *crate
	weight int
	label  *string
}

var kept *crate

//go:noinline
func weigh(c *crate) int {
	return c.weight
}

// Pointers in locals and arguments, which die one by one.
//
//go:noinline
func stack(bottom *crate, count int, top *crate) *crate {
	first := bottom.next
	second := top.next
	count += weigh(top)
	count += weigh(first)
	count += weigh(second)
	bottom.weight = count
	return bottom
}

// Variables whose address is taken are stack objects, one in each part of the frame.
//
//go:noinline
func tare(given crate) int {
	empty := crate{label: given.label}
	return weigh(&given) - weigh(&empty)
}

// More than eight words, so that a bitmap has several bytes.
//
//go:noinline
func unload(all [11]*crate) int {
	copied := all
	total := weigh(all[0])
	copied[total&7] = nil
	total += weigh(all[10])
	return total + weigh(copied[total&7])
}

// A call that is inlined from another file.
//
//go:noinline
func (c *crate) ship(to *crate) int {
	return double(c) + to.weight
}

// The store needs a write barrier, which must not be interrupted.
//
//go:noinline
func keep(c *crate) {
	kept = c
}

//go:noinline
func last[T any](items []*T, visit func(*T) int) *T {
	visit(items[0])
	return items[len(items)-1]
}

func main() {
	a, b := &crate{weight: 1}, &crate{weight: 2}
	a.next, b.next = b, a
	keep(stack(a, tare(*a), b))
	unload([11]*crate{a, a, a, a, a, a, a, a, a, a, b})
	last([]*crate{a, b}, weigh).ship(a)
	a.weight = -1
	a.ship(b)
}
