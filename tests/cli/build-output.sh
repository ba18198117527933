# shellcheck shell=bash
# What build does to the thing that -o names.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
spec=$SOURCE_DIR/data/shop-x86_64.json
shop=$BUILD_DIR/data/shop-x86_64.elf
umask 022

# writes NAME OUTPUT [HOLDER]: the build succeeds, and the holder then has its bytes.
writes() {
    check "$1" builds_into "$2" "${3-$2}"
}
builds_into() {
    "$SMVIEW" build "$spec" -o "$1" && cmp "$shop" "$2"
}

# spares NAME FILE PATTERN [OPTION]
spares() {
    cp "$2" .before
    exits "$1" 2 "$3" build "$spec" -o "$2" "${@:4}"
    also check "and stays as it was" cmp .before "$2"
}

writes "a new file" new
same "has the usual mode" 644 "$(stat -c %a new)"

mkdir deep
echo old >deep/private
chmod 600 deep/private
((EUID)) || chown 12:34 deep/private
before=$(stat -c '%a %u %g' deep/private)
ln -s private deep/near
ln -s deep/near far
writes "a chain of links is followed" far deep/private
also check "and stays" test -L far -a -L deep/near
also same "the mode and owner are kept" "$before" "$(stat -c '%a %u %g' deep/private)"
ln -s unborn deep/dangling
writes "a dangling link makes its target" deep/dangling deep/unborn
ln -s loop loop
exits "a loop of links is refused" 2 'loop: cannot write: Too many' build "$spec" -o loop

echo old >locked
chmod 444 locked
spares "a read-only file is refused, even with --force" locked 'it is read-only$' --force

echo old >one
ln one two
exits "other hard links are mentioned" 0 'other hard links still have the old' build "$spec" -o one
also same "and keep their contents" old "$(<two)"

check "standard output can be a pipe" cmp "$shop" <("$SMVIEW" build "$spec" -o /dev/stdout)
echo first >log
"$SMVIEW" build "$spec" -o /dev/stdout >>log
check "or a file that is added to" cmp log <(echo first && cat "$shop")
exits "but not where the JSON goes" 2 'is where --json prints' build --json "$spec" -o /dev/stdout
mkfifo fifo
patiently cat fifo >through &
"$SMVIEW" build "$spec" -o fifo >/dev/null
wait
check "a FIFO is written straight" cmp "$shop" through
also check "and stays one" test -p fifo
# Through a descriptor, so that no mistake can replace the device itself.
exits "a device's error is reported" 2 'No space left' build "$spec" -o /dev/fd/5 5>/dev/full

cp "$SMVIEW" program
echo 'int a;' | cc -x c -c - -o object
cc -shared object -o library
ar rc archive object
tar czf package object
printf '#!/bin/sh\n' >script
printf '\xef\xbb\xbf#!/bin/sh\n' >marked-script
echo 'echo hello' >bare-script
chmod +x bare-script
llvm-as-19 "$SOURCE_DIR/tests/programs/weak.ll" -o bitcode
llc-19 -mtriple wasm32 -filetype=obj /dev/null -o wasm
tar --format=v7 -cf old-tar object
for file in program object library archive package {,marked-,bare-}script bitcode wasm old-tar; do
    spares "this $file is refused" "$file" 'smview did not write; --force'
done
install /dev/null empty
writes "an empty file is replaced" empty
ln -s program program-link
spares "also through a link" program-link 'smview did not write'
"$SMVIEW" build --force "$spec" -o program >/dev/null
check "--force replaces it" cmp "$shop" program
writes "after which it is build's own" program
also same "and still executable" 755 "$(stat -c %a program)"
for sample in mail-aarch64 meter-arm; do
    cat "$BUILD_DIR/data/$sample.elf" >own
    writes "so is a file for another machine: $sample" own
done
also none "no temporary file is left" "$(find . -name '.smview-*')"

finish
