// Synthetic: written to go with the sample, and never compiled.
package pair

class Node {}

func pair(a: Node, b: Node): Node {
    let first = clone(a)
    let second = clone(b)
    return join(first, second)
}
