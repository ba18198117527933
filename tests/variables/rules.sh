# shellcheck shell=bash
# When a location gets a name, and which, on a synthetic program with synthetic DWARF.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/variables/names.sh
. "$SOURCE_DIR/tests/variables/names.sh"
# shellcheck source=tests/image/fixtures.sh
. "$SOURCE_DIR/tests/image/fixtures.sh"
# shellcheck source=tests/variables/synthetic.sh
. "$SOURCE_DIR/tests/variables/synthetic.sh"

# gives NAME "FIRST ROW / SECOND ROW" ENTRIES [LISTS]: the names in the roots of those rows.
gives() {
    described app "function; $3; end_" "${4-}"
    same "$1" "$2" "$(names total app "${shown-.variable}" | head -n 2 | cut -d ' ' -f 1-3 | sed 'N; s|\n| / |')"
}

gives 'a slot and a register' 'r s / r s -' \
    'fixed s, pointer, 0, fbreg, at40; fixed r, pointer, 0, rbx_'
gives 'a register as the base' '- s / - s -' 'fixed s, pointer, 0, 0x76, at40'
gives 'another register is another place' '- - / - - -' 'fixed s, pointer, 0, 0x73, at40'
gives 'a computed value is not in the slot' '- - / - - -' 'fixed s, pointer, 0, fbreg, at40, 0x9f'
gives 'members and elements' '- o.last / - o.last o.rest[0]' 'fixed o, order, 0, fbreg, at64'
gives 'pieces, one of them missing' 'o.last o.rest[0] / o.last o.rest[0] -' \
    'fixed o, order, 0, piece, 8, fbreg, at40, piece, 8, piece, 8, rbx_, piece, 8'
gives 'no member of a union' '- - / - - -' 'fixed u, either, 0, fbreg, at48'
shown='"\(.variable):\(.type | gsub(" "; "_"))"' gives "a slot that holds a variable's address" \
    '- &c:const_Cart_* / - &c:const_Cart_* -' \
    'fixed c, constant, 0, fbreg, at40, deref'
producer='Cangjie Compiler' shown=$typed gives 'in Cangjie that is a reference' \
    '- this:Cart / - this:Cart p:Cart' \
    'fixed this, constant, 0, fbreg, at40, deref; fixed p, pointer, 0, fbreg, at56'
producer='Cangjie Compiler' gives 'and so is a member of a class type, whatever its size' \
    '- s / - s o.value' 'fixed o, option, 0, fbreg, at56; fixed s, pointer, 0, fbreg, at40'
producer='Cangjie Compiler' gives 'and a closure parameter, although its location does not say so' \
    '- - / - - f' 'parameter f, closure, at56'
producer='Cangjie Compiler' gives "the compiler's own variables have no name" '- - / - - -' \
    'fixed "v-compiler", pointer, 0, fbreg, at40'
triple=x86_64-pc-windows-gnu link=/debug:dwarf \
    gives 'Windows counts from fa, and its DWARF from rbp' '- s / - s t' \
    'fixed s, pointer, 0, fbreg, 32; fixed t, pointer, 0, fbreg, 16; fixed u, pointer, 0, fbreg, at40'

gives 'a scope that ends with the call holds it' '- a / - - -' \
    'block 0, 0x2a; fixed a, pointer, 0, fbreg, at40; end_'
gives 'one that begins after the call does not' '- - / - b -' \
    'block 0x2a, 128; fixed b, pointer, 0, fbreg, at40; end_'
gives 'two variables in one slot and one scope' '- - / - a -' \
    'fixed a, pointer, 0, fbreg, at40; block 0, 0x40; fixed b, pointer, 0, fbreg, at40; end_'
gives 'nothing before its declaration' '- - / - a -' 'fixed a, pointer, 13, fbreg, at40'
gives 'within an inlined call, the line of that call counts' '- a / - a -' \
    'fixed a, pointer, 13, fbreg, at40; inlined 0x20, 0x30, 13; end_'
gives 'a nested function has its own variables' '- - / - - -' \
    'function 128; fixed a, pointer, 0, fbreg, at40; end_'
gives 'two functions at one address' '- - / - - -' \
    'fixed a, pointer, 0, fbreg, at40; end_; function; fixed b, pointer, 0, fbreg, at56'

gives 'a list' 'v - / - - v' 'listed v, pointer, l' \
    'l: place 0, 0x2a, rbx_; place 0x40, 0x60, fbreg, at56; last_place'
gives 'a value that arrives after the call is not there yet' '- - / - v -' 'listed v, pointer, l' \
    'l: place 0x2a, 128, fbreg, at40; last_place'
gives 'unless it leaves a register that the call overwrites' '- v / - v -' 'listed v, pointer, l' \
    'l: place 0, 0x2a, 0x50; place 0x2a, 128, fbreg, at40; last_place'
gives 'of two listed names for one value, neither' '- - / - - -' \
    'listed v, pointer, l; listed w, pointer, l' 'l: place 0, 128, fbreg, at40; last_place'
gives "but the function's own before an inlined one" '- v / - v -' \
    'inlined 0, 128, 1; listed w, pointer, l; end_; listed v, pointer, l' \
    'l: place 0, 128, fbreg, at40; last_place'

new='Go cmd/compile go1.23.0; regabi'
producer=$new gives 'Go 1.23 may give the slot of a large local to a temporary' '- - / - - -' \
    'fixed o, order, 0, fbreg, at64'
for producer in 'Go cmd/compile go1.22.9; regabi' 'Go cmd/compile go1.23.0; -N -l regabi'; do
    gives "but not $producer" '- o.last / - o.last o.rest[0]' 'fixed o, order, 0, fbreg, at64'
done
unset producer
producer=$new gives "Go's pieces must add up" '- - / - - -' \
    'fixed o, order, 0, fbreg, at40, piece, 8, piece, 8'
producer=$new gives 'unless each stands twice' '- a[0] / - a[0] a[1]' \
    'fixed a, two, 0, fbreg, at40, piece, 8, fbreg, at40, piece, 8, fbreg, at56, piece, 8, fbreg, at56, piece, 8'

described app 'function; fixed base, pointer, 0, fbreg, at40; fixed inner, pointer, 0, r12_
    fixed "\033[2J", pointer, 0, rbx_; end_'
holds 'both halves of a derived pointer' \
    '.functions[0].safepoints[1].derived[0] | [.location.variable, .base.variable] == ["inner", "base"]' \
    <("$SMVIEW" dump --json --variables app)
"$SMVIEW" dump --variables app >text
check 'a name is escaped' grep -F '[2J: Cart *' text
also none 'so no control character is printed' "$(grep -c $'\e' text | grep -vx 0)"
"$SMVIEW" dump --json --variables app | "$SMVIEW" build - -o again
same 'build takes the JSON' "$(query '.functions[0].safepoints' app)" \
    "$(query '.functions[0].safepoints' again)"

aside same 'the first read is not ready, and makes every handle so' '0 1' \
    "$("$BUILD_DIR/tests/variables/ready" app)"
link=--build-id linked plain x86_64-linux-gnu 1.x
aside same 'a file without DWARF is ready at once' '1 1' "$("$BUILD_DIR/tests/variables/ready" plain)"

finish
