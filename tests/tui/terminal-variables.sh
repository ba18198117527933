#!/usr/bin/env bash
# Variables and packages in the browser, on a real terminal: a Go program, and synthetic DWARF.
. "$SOURCE_DIR/tests/lib/tap.sh"
. "$SOURCE_DIR/tests/lib/tmux.sh"
. "$SOURCE_DIR/tests/variables/names.sh"
. "$SOURCE_DIR/tests/image/fixtures.sh"
. "$SOURCE_DIR/tests/variables/synthetic.sh"
trap 'mux kill-server 2>/dev/null; rm -rf "$scratch"' EXIT

# browse ARGUMENTS
browse() {
    run "'$SMVIEW' $1"
    until_shown '1 Functions'
}

first_packages_are() {
    [[ $(mux capture-pane -p | sed -n 's/^│  [▾▸] \([^ ]*\) .*/\1/p' | head -n 3 | xargs) == "$1" ]]
}

described app 'function; fixed cart, pointer, 0, fbreg, at40; end_'
open_shell 160 50
browse '--at total+0x2a app'
check 'Safepoints names the variable and its type' until_shown '2 rbx [rbp-40] cart: Cart *'
check 'so does Tables' until_shown '→ [rbp-40] cart'
check 'and the frame' until_shown '[rbp-40]   ● root  cart: Cart *'
check 'and Code' until_shown '2 roots  rbx [rbp-40] cart'
check 'and Lifetimes' after '+root cart: Cart *' 7
check 'and Bits' after ' [rbp-40] cart' 4 z / cart Enter
after 'ready>' q >/dev/null

described app 'function; .byte 99; end_'
browse '--at total+0x2a app'
check 'damaged DWARF has a message' until_shown '! no variables: '
check 'and leaves the rows' until_shown '2 rbx [rbp-40]'
after 'ready>' q >/dev/null

. "$SOURCE_DIR/tests/formats/go/programs.sh"
mkdir -p store/cart
echo 'module example.com/store' >store/go.mod
printf '%s\n' 'package cart' '//go:noinline' 'func Add(n *int) { println(*n); println(*n) }' >store/cart/cart.go
printf '%s\n' 'package main' 'import "example.com/store/cart"' 'func main() { cart.Add(new(int)) }' >store/main.go
(cd store && go build -buildvcs=false -trimpath -gcflags=runtime=-S -o ../program .) 2>listing
browse program
check 'a Go program opens on main' until_shown '▶   main '
check 'then comes its module, and then the libraries' \
    until_true first_packages_are 'main example.com/store/cart internal/bytealg'
check 'its variables are named' after ' n: *int' : cart.Add Enter
finish
