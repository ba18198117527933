# shellcheck shell=bash
# For the conformance suite: objects of each container, and libraries with several tables and DWARF.
command -v llc >/dev/null || exit 77
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"
for triple in x86_64-linux-gnu aarch64-linux-gnu arm64-apple-macos x86_64-windows-gnu; do
    compile $triple
    for name in gc patch explicit; do cp $name.o inputs/$triple-$name.o; done
    [[ $triple != *linux* ]] || ld.lld -z notext -shared gc.o patch.o explicit.o runtime.o -o inputs/$triple.so
done
