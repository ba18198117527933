# shellcheck shell=bash
# Variables in what clang and llc make. The order of a record's operands says what each must be.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/variables/names.sh
. "$SOURCE_DIR/tests/variables/names.sh"
here=$SOURCE_DIR/tests/variables

nodes() {
    clang -O2 -g -fPIC "$@" -c -x c "$here/nodes.src" -o nodes.o
}

walked=$(lines 'head label &both' 'at fresh total')
for options in x86_64-linux{,' -gdwarf-4',' -fno-omit-frame-pointer',' -gdwarf64',' -ffunction-sections'} \
    aarch64-linux arm64-apple-macos 'x86_64-windows-gnu -gdwarf-4'; do
    # shellcheck disable=SC2086 # several words
    nodes -target $options
    same "$options: registers and an address" "$walked" "$(names walk nodes.o)"
done

nodes -target x86_64-linux
same 'types are written as in C' \
    "$(lines 'head:struct node * label:const char * &both:struct pair *' \
        'at:struct node * fresh:struct node * total:long')" "$(names walk nodes.o "$typed")"
same 'an inlined variable, and types around a name' \
    "$(lines 'made:struct node *' 'choose:long (*)() rows:struct node (*)[3]')" \
    "$(names outer nodes.o "$typed")"
holds 'two arrays share a slot' '[.functions[0].safepoints[].locations[0]] | .[0] == .[1]' \
    <("$SMVIEW" dump --json -f turns nodes.o)
same 'and each has it in its own scope' "$(lines '&early' '&late')" "$(names turns nodes.o)"

ld.lld -shared -z notext --compress-debug-sections=zlib nodes.o -o zlib.so
same 'a library with compressed sections' "$walked" "$(names walk zlib.so)"
objcopy --compress-debug-sections=zlib-gnu zlib.so gnu.so
same "and with GNU's older ones" "$walked" "$(names walk gnu.so)"
llvm-ar rc nodes.a nodes.o
same 'an archive' "$walked" "$(names walk nodes.a)"

exits 'dump has a line for each' 0 '^ {10}r[a-z0-9]+ label: const char \*$' dump --variables zlib.so
exits 'lookup names them unasked' 0 '^ +&\[r[bs]p[-+][0-9]+\] &both: struct pair \*$' lookup zlib.so walk
holds 'also in JSON' '.results[0].safepoint.locations[1] | .variable == "label" and .type == "const char *"' \
    <("$SMVIEW" lookup --json zlib.so walk)
holds 'dump does not' '[.functions[].safepoints[].locations[] | has("variable")] | unique == [false]' \
    <("$SMVIEW" dump --json zlib.so)
nodes -target x86_64-linux -g0
exits 'without DWARF, dump says why there are no names' 0 'not named: there is no DWARF$' \
    dump --variables nodes.o
also none 'and lookup says nothing' "$("$SMVIEW" lookup nodes.o walk 2>&1 >/dev/null)"
nodes -target x86_64-linux -gsplit-dwarf
exits 'split DWARF is named as the reason' 0 'not named: the DWARF is split' dump --variables nodes.o

cat >typed.cc <<'END'
extern "C" void stackmap(long id, int shadow, ...) __asm__("llvm.experimental.stackmap");
struct crate { long size; };
void touch();
extern "C" long weigh(const crate &load) { touch(); stackmap(1, 0, &load); touch(); return load.size; }
END
clang -target x86_64-linux -O2 -gdwarf-4 -fdebug-types-section -fPIC -c typed.cc
ld.lld -shared -z notext typed.o -o typed.so
same 'a type from a unit of its own' 'load:const crate &' "$(names weigh typed.so "$typed")"
same 'which in an object is not known' 'load:null' "$(names weigh typed.o "$typed")"

opt -passes=rewrite-statepoints-for-gc "$here/statepoints.ll" -o statepoints.bc
for options in x86_64-linux{,' -frame-pointer=all'} 'x86_64-windows-gnu -frame-pointer=all' aarch64-linux; do
    # shellcheck disable=SC2086 # several words
    llc -mtriple $options -max-registers-for-gc-values=4 -fixup-allow-gcptr-in-csr -filetype=obj \
        statepoints.bc -o statepoints.o
    same "$options: slots, with and without pushed arguments" \
        "$(lines '&first &second' '&first &second')" "$(names pushes statepoints.o)"
    check "$options: where the callee pops them, the right names or none" \
        grep -xE '(&first|-) (&second|-)' <(names popped statepoints.o)
done
same 'roots in callee-saved registers' 'left right' "$(names kept statepoints.o | xargs -n 1 | sort | xargs)"

finish
