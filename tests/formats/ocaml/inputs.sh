# shellcheck shell=bash
# For the conformance suite: an object without locations, one with, and a whole program.
command -v ocamlopt >/dev/null || exit 77
cp "$SOURCE_DIR/tests/formats/ocaml/cart.ml" .
ocamlopt -c cart.ml
mv cart.o inputs/plain.o
ocamlopt -g cart.ml -o inputs/cart
mv cart.o inputs
