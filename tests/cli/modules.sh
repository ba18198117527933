# shellcheck shell=bash
# Packages, folders and --with, made of the synthetic samples and of llc's output.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/lib/tmux.sh
. "$SOURCE_DIR/tests/lib/tmux.sh"
trap '[[ -v socket ]] && mux kill-server; rm -rf "$scratch"' EXIT

# members ARGUMENT...: the members of a file's parts.
members() {
    "$SMVIEW" dump --json "$@" 2>/dev/null | jq -r '[.overview[].member] | sort | join(" ")'
}

# added ARGUMENT...: the files and members that the functions of --with come from.
added() {
    "$SMVIEW" --json "$@" meter 2>/dev/null |
        jq -r '[.functions[] | select(.module) | [.module, .member // empty] | join(":")] | unique | join(" ")'
}

mkdir -p libs/arm64 libs/x86
cat "$BUILD_DIR/data/shop-x86_64.elf" >libs/x86/libapp.so
cat "$BUILD_DIR/data/mail-aarch64.elf" >libs/arm64/libapp.so
cat "$BUILD_DIR/data/meter-arm.elf" >meter
echo '{}' >libs/module.json
echo text | gzip >libs/notes.gz
echo 'int a;' | cc -x c -shared - -o libs/x86/libc.so
both='libs/arm64/libapp.so libs/x86/libapp.so'

zip -qr entry.hap libs
tar czf entry.har ./libs
tar cf entry.tar libs
tar cJf entry.tar.xz libs
zip -qr - libs | cat >streamed.zip
tar --format=v7 -cf v7.tar libs
printf '#!/bin/sh\nexit\n' | cat - entry.hap >script.zip
for package in entry.{hap,har,tar,tar.xz} streamed.zip v7.tar script.zip; do
    same "$package opens" "$both" "$(members "$package")"
done
same "also from a pipe" "$both" "$(members - <entry.har)"
same "a member has the maps that it has alone" \
    "$("$SMVIEW" dump --json --disassemble libs/x86/libapp.so | jq '.functions | map(del(.member))')" \
    "$("$SMVIEW" dump --json --disassemble entry.hap |
        jq '.functions | map(select(.member == "libs/x86/libapp.so") | del(.member))')"
same "each part says its architecture" 'aarch64 x86_64' \
    "$("$SMVIEW" dump --json entry.hap | jq -r '[.overview[].arch] | sort | join(" ")')"
same "--arch picks one" libs/arm64/libapp.so "$(members --arch arm64 entry.hap)"
exits "or says that there is none" 1 'no stack maps for arm in this package' dump --arch arm entry.hap
zip -q plain.zip libs/module.json libs/x86/libc.so
exits "a package without maps is a sound no" 1 'no stack maps in this package' dump plain.zip
exits "a compressed file is no package" 2 'no tar can be read' dump libs/notes.gz

cp meter 计量.so
LC_ALL=C.UTF-8 tar --format=pax -cf chinese.tar 计量.so
same "names do not depend on the locale" 计量.so "$(LC_ALL=C members chinese.tar)"

llc -filetype=obj -mtriple x86_64-linux-gnu "$SOURCE_DIR/tests/formats/llvm/patch.ll" -o one.o
cp one.o two.o
ar rc objects.a one.o
zip -q 1.zip objects.a
for depth in 2 3 4 5; do zip -q $depth.zip $((depth - 1)).zip; done
same "packages nest, down to an archive" '3.zip/2.zip/1.zip/objects.a(one.o)' "$(members 4.zip)"
exits "but not without end" 2 'deeper than the limit of 4' dump 5.zip

# Modules with the same addresses and file offsets.
zip -q twins.zip one.o two.o
sizes='[.table_bytes, .safepoints, .maps.in_use]'
same "stats counts each module" "$("$SMVIEW" stats --json one.o | jq -c "$sizes | map(2 * .)")" \
    "$("$SMVIEW" stats --json twins.zip | jq -c "$sizes")"
cp libs/x86/libapp.so a.so
jq '.functions[3].safepoints[0].roots = []' "$SOURCE_DIR/data/shop-x86_64.json" | "$SMVIEW" build - -o b.so
tar cf ab.tar a.so b.so
tar cf ba.tar b.so a.so
exits "check finds no overlap between them" 0 ' 0 errors, 0 warnings' check ab.tar
no_difference "diff pairs modules by name, not by order" ab.tar ba.tar
mkdir swapped
cp a.so swapped/b.so
cp b.so swapped/a.so
tar cf swapped.tar -C swapped b.so a.so
exits "so swapped libraries differ" 1 '2 changed' diff ab.tar swapped.tar
exits "fields tells namesakes apart by number" 2 '#[0-9]+ .* in b.so' fields ab.tar Cart.total

head -c 300 a.so >cut.so
tar cf damaged.tar cut.so a.so
exits "a damaged member is reported" 2 'damaged.tar: member cut.so: ' dump damaged.tar
same "and hides no other" a.so "$(members damaged.tar)"
zip -q ab.zip a.so b.so
head -c $(($(stat -c %s ab.zip) * 3 / 4)) ab.zip >cut.zip
exits "a package that is cut short says so" 2 'member b.so: cannot be unpacked' dump cut.zip
same "and gives what is whole" a.so "$(members cut.zip)"
zip -q -X liar.zip a.so
poke liar.zip 22 00040000
poke liar.zip $(($(stat -c %s liar.zip) - 22 - 50 + 24)) 00040000
exits "a member that is longer than it says is damaged" 2 'member a.so: cannot be unpacked' dump liar.zip
zip -q -P secret locked.zip a.so
exits "an encrypted member is reported" 2 'member a.so: cannot be unpacked' dump locked.zip

# Its holes keep this bomb quick to make.
cp a.so huge.so
truncate -s 2G huge.so
tar -S -czf bomb.tgz a.so huge.so
exits "a bomb is refused" 2 'more than the limit of 512 MiB plus 32 times' dump bomb.tgz
zip -q bomb.zip bomb.tgz
exits "also inside another package" 2 'more than the limit of 512 MiB' dump bomb.zip

same "--with adds files" 'a.so b.so' "$(added --with a.so --with b.so)"
same "a package" 'ab.zip:a.so ab.zip:b.so' "$(added --with ab.zip)"
ln -s libapp.so libs/x86/alias.so
ln -s ../b.so libs/linked.so
ln -s .. libs/loop
mkfifo libs/fifo
same "and a folder" 'libs/arm64/libapp.so libs/linked.so libs/x86/libapp.so' "$(added --with libs)"
same "an open file is not added again" a.so "$(added --with ./meter --with a.so --with ./a.so)"
same "nor is its copy in a package" 'a.so ab.zip:b.so' "$(added --with a.so --with ab.zip)"
exits "a file without maps does not stop the run" 0 'libc.so: no stack maps; going on' \
    lookup --with libs/x86/libc.so a.so Cart.total+0x51
exits "a missing one does" 2 'nowhere: No such file' lookup --with nowhere a.so Cart.total+0x51
exits "as does a damaged one" 2 '^smview: cut.so: ' lookup --with cut.so a.so Cart.total+0x51
exits "damage inside a package is a warning" 0 '^smview: warning: damaged.tar: member cut.so: ' \
    lookup --with damaged.tar meter Cart.total+0x51
mkdir broken
cp cut.so broken
for with in broken locked.zip; do
    exits "also if $with holds nothing else" 0 "^smview: warning: $with" lookup --with $with a.so Cart.total+0x51
done
exits "the status is the answers'" 1 'warning: broken/cut.so' lookup --with broken a.so Cart.total+0x52
exits "JSON has the warning" 0 '"warnings": \["broken/cut.so' lookup --json --with broken a.so Cart.total+0x51
head -c 900 entry.har >cut.har
exits "a named package that is cut short is a failure" 2 '^smview: cut.har: .*it is cut short' \
    lookup --with cut.har a.so Cart.total+0x51
head -c 900 entry.tar.xz >cut.tar.xz
exits "whatever its compression" 2 'it is cut short' dump cut.tar.xz

host=libs/x86/libc.so
exits "a host without maps is mentioned" 0 'libc.so: no stack maps.*going on' lookup --with a.so $host Cart.total+0x51
same "and all its modules are added ones" a.so "$("$SMVIEW" --json --with a.so $host 2>/dev/null |
    jq -r '[.functions[].module] | unique | join(" ")')"
exits "no maps anywhere is a sound no" 1 'warning: broken/cut.so' lookup --with broken --with plain.zip $host f

# A frame that only its module's name can place.
address=$("$SMVIEW" dump --json a.so | jq -r '.functions[3].address')
address=$(printf 0x%x $((address + 0x51)))
called() {
    exits "$1" 0 'Cart.total' lookup "${@:3}" "$2+$address"
}
mkdir usr copy
cp a.so usr/libx.so.1.0
cp a.so copy/libx.so.1.0
ln -s libx.so.1.0 usr/libx.so.1
ln -s ../usr/libx.so.1 usr/libx.so
ln usr/libx.so.1.0 usr/libz.so
tar cf links.tar usr/libx.so usr/libx.so.1.0 usr/libz.so usr/libx.so.1
zip -qy links.zip usr/libx*
for name in libx.so libx.so.1 libz.so; do
    called "$name in a folder" $name --with usr meter
    called "$name in a tar" $name --with links.tar meter
    called "$name leads to the file itself" $name --with usr usr/libx.so.1.0
    called "$name leads to a copy of it" $name --with links.tar copy/libx.so.1.0
done
called "a link in a zip" libx.so links.zip
called "the file behind a link" libx.so.1.0 usr/libx.so
called "and a link on the way" libx.so.1 usr/libx.so
exits "but no other name" 1 outside lookup usr/libx.so "libx.so.2+$address"
same "links add no module" usr/libx.so.1.0 "$(added --with usr)"

for arch in x86_64 arm64; do
    llc -filetype=obj -mtriple $arch-apple-macos "$SOURCE_DIR/tests/formats/llvm/patch.ll" -o $arch.o
done
mkdir Payload
llvm-lipo-19 -create x86_64.o arm64.o -output Payload/App
zip -qr app.ipa Payload
arches() {
    "$SMVIEW" --json "$@" | jq -r '[.overview[].arch] | join(" ")'
}
same "a universal file in a package gives all its slices" 'x86_64 aarch64' "$(arches app.ipa)"
same "or the one picked" aarch64 "$(arches --arch arm64 app.ipa)"
same "and so does one in a folder" 'arm x86_64 aarch64' "$(arches --with Payload meter)"

exits "dump takes no --with" 2 'does not take --with' dump --with a.so meter

heading_has() {
    mux capture-pane -p | head -n 1 | grep -qF -- "$1"
}
open_shell 80 24
mkdir parts && cp libs/arm64/libapp.so parts/whole.so
run "'$SMVIEW' --with entry.hap --with b.so --with parts meter"
check "the browser groups by module" until_shown '▸ b.so'
check "and its heading names the module" until_true heading_has ' meter · '
mux send-keys / total Enter Down
check "as the cursor moves" until_true heading_has 'b.so · '
mux send-keys Up Up
check "with its path, if the name repeats" until_true heading_has 'libs/x86/libapp.so · '
cat a.so >b.so
check "a module that changes is noticed" until_shown 'b.so changed on disk'
mux send-keys R
check "and R reads all of them again" until_shown 'has been read again'
check "with the same function selected" until_true heading_has 'libs/x86/libapp.so · '
head -c 100 a.so >half && mv half b.so
check "a replaced module is named" until_shown 'b.so was replaced'
cp meter rebuilt && mv rebuilt meter
check "and several are counted" until_shown '2 files were replaced'
mux send-keys R
check "R says why it cannot read one" until_shown 'It cannot be read again: b.so'
cat "$host" >b.so
mux send-keys R
check "or goes on without it" until_shown 'read again. b.so has no stack maps'
cat a.so >b.so
head -c 100 a.so >parts/half.so
mux send-keys R
check "and what it has left out" until_shown 'read again. Something is left out'
mux send-keys q
run "'$SMVIEW' --with a.so $host"
check "the browser goes on without a host's maps" until_shown 'libc.so has no stack maps'
check "and names the module" until_true heading_has ' a.so · '
finish
