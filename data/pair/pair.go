package main

type Node struct{ left, right *Node }

//go:noinline
func pair(a, b *Node) *Node {
	first := clone(a)
	second := clone(b)
	return join(first, second)
}

//go:noinline
func clone(n *Node) *Node { return n }

//go:noinline
func join(a, b *Node) *Node { return a }

func main() { pair(nil, nil) }
