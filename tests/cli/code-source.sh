#!/bin/bash
# dump --source finds the file, and shows its lines as they were saved.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"

# built DIRECTORY FILE: a program with rows on lines 1, 2 and 3 of that file.
built() {
    jq -n --arg directory "$1" --arg file "$2" '{arch: "x86_64", functions: [{name: "f", size: 9,
        directory: $directory, file: $file, frame_size: 8,
        safepoints: [range(1; 4) | {offset: ., line: .}]}]}' | "$SMVIEW" build - -o program >/dev/null
}

# shows NAME LINES
shows() {
    same "$1" "$2" "$("$SMVIEW" dump --json --source root program | jq -c '.functions[0].source_lines')"
}

mkdir -p root/app/src root/src here
echo recorded >here/a.cj
echo longest >root/app/src/a.cj
echo shorter >root/src/a.cj
echo bare >root/a.cj
built "$PWD/here" a.cj
shows "the recorded path comes first" '["recorded",null,null]'
exits "a line past the end is explained" 0 'source: has only 1 line\)' dump --source root program
built /gone/app/src a.cj
shows "then the longest end of it" '["longest",null,null]'
built 'C:\gone\src' a.cj
shows "a Windows path" '["shorter",null,null]'
built /gone "$PWD/here/a.cj"
shows "an absolute file needs no directory" '["recorded",null,null]'
built /gone ../here/a.cj
shows "dots do not lead out of the root" '["bare",null,null]'

# A binary must not choose which private file is shown.
echo secret >here/token
echo secret >root-sibling
ln -s token here/link.cj
ln -s ../here/token root/out.cj
ln -s a.cj here/alias
echo named >root/notes
withheld='source: not shown: no source file.s extension'
built "$PWD/here" token
shows "a file outside the root needs a source file's extension" '[null,null,null]'
exits "which is said" 0 "$withheld" dump --source root program
built "$PWD/here" link.cj
exits "a link's own name does not count" 0 "$withheld" dump --source root program
built /gone out.cj
exits "nor does a link that leads out of the root" 0 "$withheld" dump --source root program
built "$PWD/root" ../here/token
exits "nor do dots" 0 "$withheld" dump --source root program
built "$PWD" root-sibling
exits "nor does a name that begins like the root's" 0 "$withheld" dump --source root program
built "$PWD/here" alias
shows "a link to a source file is followed" '["recorded",null,null]'
built /gone notes
shows "under the root, any name will do" '["named",null,null]'
ln -s root root-link
exits "also if the root is a link" 0 '1 \| named' dump --source root-link/ program

built /gone b.cj
exits "a missing file is explained" 0 'source: not found' dump --source root program
printf '\xef\xbb\xbfa\tb\r\n\r\n\t\033[31m中\tx' >root/b.cj
shows "BOM, CRLF, tabs and no final newline" '["a   b","","    \u001b[31m中  x"]'
exits "escapes stay text" 0 '3 \|     \\x1b\[31m' dump --source root program
printf '\xff\xfea\0\n\0' >root/b.cj
exits "UTF-16 is explained" 0 'source: .*UTF-16' dump --source root program
printf '%05000d\n' 0 >root/b.cj
exits "a long line is cut" 0 '1 \| 0+…$' dump --source root program
truncate -s 65M root/b.cj
exits "a huge file is refused" 0 'limit of 64 MiB' dump --source root program
rm root/b.cj
mkfifo root/b.cj
exits "a FIFO is not opened" 0 'source: not a regular file' dump --source root program
exits "a mistyped root is refused" 2 'source nowhere: No such file' dump --source nowhere program

finish
