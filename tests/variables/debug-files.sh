# shellcheck shell=bash
# Separate debug files: where they are found, and that one of another build is never used.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/variables/names.sh
. "$SOURCE_DIR/tests/variables/names.sh"
PATH=$PATH:$(llvm-config --bindir)

cp "$SOURCE_DIR/tests/variables/nodes.src" one.c
sed 's/fresh/other/g' one.c >two.c
clang -target x86_64-linux -O2 -g -fPIC -c one.c two.c

# divide NAME OBJECT [OPTION...]: makes NAME.so with a link to NAME.debug, and NAME-bare.so without.
divide() {
    ld.lld -shared -z notext "${@:2}" -o whole.so
    objcopy --only-keep-debug --compress-debug-sections whole.so "$1.debug"
    objcopy --strip-debug whole.so "$1-bare.so"
    objcopy --add-gnu-debuglink="$1.debug" "$1-bare.so" "$1.so"
}

# second_row FILE: its variables and its line, which is that of the code after the record.
second_row() {
    names walk "$1" 2>/dev/null | tail -n 1
    "$SMVIEW" dump --json -f walk "$1" | jq '.functions[0].safepoints[1].line'
}

# found NAME FILE
found() {
    same "$1" 'at fresh total 25' "$(second_row "$2" | xargs)"
}

# refused NAME PATTERN FILE
refused() {
    exits "$1: lookup warns" 0 "warning: variables are not named: $2" lookup "$3" walk
    same "$1: there are no names or lines" '- - - null' "$(second_row "$3" | xargs)"
}

divide crc one.o
divide id one.o --build-id=sha1
divide other-crc two.o
divide other-id two.o --build-id=sha1
found 'a link with a checksum' crc.so
found 'a link with a build id' id.so
aside same 'the first read is not ready' '0 1' "$("$BUILD_DIR/tests/variables/ready" id.so)"
mkdir away
ln -s ../crc.so away/linked.so
found 'beside the file that a symbolic link leads to' away/linked.so
tar -cf package.tar crc.so
exits 'not beside a package' 0 'not named: .*not found' dump --variables package.tar

mkdir .debug
mv crc.debug .debug
found 'in .debug' crc.so
cp other-crc.debug crc.debug
found 'also behind one of another build' crc.so
mkdir -p "root$(pwd -P)"
mv .debug/crc.debug "root$(pwd -P)"
SMVIEW_DEBUG_DIRS=/nowhere:$PWD/root found "under a debug folder, by the file's own folder" crc.so
refused 'another checksum' 'the separate debug file is of another build: crc.debug' crc.so
exits 'the overview says so too' 0 'lines +cannot be read: .*another build' dump crc.so
echo text >crc.debug
refused 'no binary' 'the separate debug file is not used: not a binary.*crc.debug' crc.so
rm crc.debug
mkfifo crc.debug
exits 'a pipe is passed over' 0 'not named: .*separate debug file, which was not found' dump --variables crc.so

id=$(llvm-readelf -n id.so | awk '/Build ID/ { print $3 }')
by_id=root/.build-id/${id:0:2}/${id:2}.debug
mkdir -p "${by_id%/*}"
mv id.debug "$by_id"
cp other-id.debug id.debug
refused 'another build id' '.*another build' id.so
export SMVIEW_DEBUG_DIRS=$PWD/root
found 'by build id alone' id-bare.so
same 'also from standard input' 'at fresh total' "$(names walk - <id-bare.so | tail -n 1)"
cp other-id.debug "$by_id"
refused 'another build under that id' '.*another build' id-bare.so

for name in one two; do
    clang -target arm64-apple-macos -O2 -g -c $name.c -o $name-mac.o
    ld64.lld -arch arm64 -platform_version macos 11 11 -dylib -undefined dynamic_lookup $name-mac.o -o $name.dylib
    dsymutil $name.dylib
done
found 'a dSYM bundle' one.dylib
cp two.dylib.dSYM/Contents/Resources/DWARF/two.dylib one.dylib.dSYM/Contents/Resources/DWARF/one.dylib
refused 'a dSYM with another UUID' '.*another build' one.dylib

finish
