// Each probe prints its return address, then which node each word of its caller's frame points at.
// A node has the name that smview should give to a slot that points at it.
package main

import (
	"runtime"
	"unsafe"
)

type node struct {
	name string
	size int
}

type crate struct {
	count int
	lid   *node
	sides [2]*node
	spare int
}

var (
	nodes [64]node
	made  int
	words [40]uintptr
	sink  *node
	heap  **node
)

//go:noinline
func named(name string) *node {
	made++
	nodes[made].name = name
	return &nodes[made]
}

// On amd64, the argument's home is where the caller's stack pointer is.
//
//go:noinline
func probe(home int) *node {
	words = *(*[40]uintptr)(unsafe.Pointer(&home))
	var pc [1]uintptr
	runtime.Callers(2, pc[:])
	print(pc[0])
	for _, word := range words {
		name := "?"
		for i := 1; i <= made; i++ {
			if word == uintptr(unsafe.Pointer(&nodes[i])) {
				name = nodes[i].name
			}
		}
		print(" ", name)
	}
	println()
	return sink
}

//go:noinline
func use(n *node) { sink = n }

//go:noinline
func open(c *crate) { sink = c.lid }

//go:noinline
func parts(first *node, text string, items []node, value interface{}) {
	probe(0)
	local := named("local")
	probe(0)
	use(local)
	use(first)
	use(&items[len(text)])
	use(value.(*node))
}

//go:noinline
func boxed() {
	box := crate{lid: named("box.lid"), sides: [2]*node{named("box.sides[0]"), named("box.sides[1]")}}
	escaped := sink
	heap = &escaped
	probe(0)
	open(&box)
	use(escaped)
}

//go:noinline
func pair(a, b *node) { sink = a; sink = b }

// While its first value is still wanted, `gone` is spilled to a slot that a temporary gets later.
//
//go:noinline
func reused() {
	gone := named("gone")
	use(gone)
	older := gone
	gone = named("gone")
	use(gone)
	pair(older, gone)
	pair(named("temporary"), probe(0))
}

// At the probe, Go lists `target` in the slot of `source`, and `source` in that of `next`.
//
//go:noinline
func ahead() {
	target := named("target")
	use(target)
	source := named("source")
	next := named("next")
	probe(0)
	target = source
	source = next
	pair(target, source)
}

// The second value of `former` is never spilled, so Go leaves it listed in the slot of its first.
//
//go:noinline
func behind() {
	former := named("heir")
	heir := named("heir")
	use(former)
	use(heir)
	heir = former
	former = named("former")
	use(former)
	probe(0)
	use(heir)
}

// The first result waits in a slot while the probe runs, and is assigned after it.
//
//go:noinline
func unfinished(late *node) {
	use(late)
	late, _ = named("temporary"), probe(0)
	use(late)
}

func through(n *node) *node {
	probe(0)
	return n
}

//go:noinline
func inlined() {
	result := through(named("n"))
	use(result)
}

//go:noinline
func run() {
	var room [64]int // for probe to read past the frames below
	room[made] = 1
	text := struct {
		start *node
		size  int
	}{named("text.str"), 0}
	parts(named("first"), *(*string)(unsafe.Pointer(&text)), unsafe.Slice(named("items.array"), 1), named("value.data"))
	boxed()
	reused()
	ahead()
	behind()
	unfinished(named("late"))
	inlined()
	nodes[0].size = room[made]
}

func main() { run() }
