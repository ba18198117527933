#!/bin/bash
# All that a frame says must agree. Synthetic files, and made-up logs in the shapes of real ones.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/lookup/answers.sh
. "$SOURCE_DIR/tests/cli/lookup/answers.sh"

cp "$BUILD_DIR/data/shop-x86_64.elf" shop
file=shop
total='shop.Cart.total()+81' # at 0x4a155, on line 14 of shop/cart.cj
raw=_CN4shop4Cart5totalHv

# gives EXPECTED TEXT [OPTION...]
gives() {
    same "${2//[#$'\n']/ }" "$1" "$(printf '%s\n' "$2" | answers "${@:3}" "$file")"
}

finds() {
    gives "safepoint $total, exit 0" "$@"
}

is_outside() {
    gives 'outside, exit 1' "$@"
}

contradicts() {
    gives "mismatch $total, exit 1" "$@"
    same 'and it gets no roots' '[null,14]' "$(of '.results[0] | [.safepoint, .unused_row.line]')"
}

# Other modules, packages and functions
is_outside '/lib/libc.so.6(+0x4a155)[0x7ffff7a4a155]' && says '--as NAME'
same 'the module is named' '"libc.so.6"' "$(of '.results[0].module')"
is_outside '#01 pc 000000000004a154 /system/lib64/libc.so'
is_outside '#1 0x7ffff7a4a154 (/lib/libc.so.6+0x4a154)'
is_outside "std_core!$raw+0x52"
is_outside "/opt/other($raw+0x51)[0x55555559e166]"
is_outside '0123456789abcdef0123456789abcdef01234567+0x4a155'
is_outside $'\t at stock.Basket::sum()(/w/stock/cart.cj:14)'
is_outside $'\t at stock.Cart::total()(/w/shop/cart.cj:14)'
is_outside $'\t at /w/stock/cart.cj:14' && says 'this file has shop/cart.cj'
is_outside '#5  0x00007ffff7e1c155 in total () at ../sysdeps/total.c:14'
is_outside '#5  0x00007ffff7e1c155 total'
is_outside $'7ffff7a00000-7ffff7b00000 r-xp 00000000 08:01 78 /lib/libc.so.6\n#1 0x7ffff7a4a155 in total ()'
finds '/lib/libc.so.6(+0x4a155)[0x7ffff7a4a155]' --as libc.so.6 && is_quiet
is_outside './shop(+0x4a155)[0x55555559e155]' --as renamed
finds '0123456789abcdef0123456789abcdef01234567+0x4a155' --as 0123456789abcdef0123456789abcdef01234567
finds "/opt/old($raw+0x51)[0x55555559e155]" && says 'frames all land on rows'
gives 'outside, outside, exit 1' "old!$raw+0x51"$'\n'"old!$raw+0x52"
gives 'outside, outside, exit 1' "old!$raw+0x51"$'\nold!unheard_of+0x52'
gives "safepoint $total, outside, exit 1" "shop!$raw+0x51"$'\n'"copy!$raw+0x51"

# A typed PC beside a line
for pc in Cart.total+0x51 'Cart.total 81' 0x4a155 '4a155 at' '0x4a155 in Cart.total at' \
    'INFO *0x4a155' 'shop+0x4a155 at'; do
    finds "$pc cart.cj:14"
    contradicts "$pc cart.cj:15"
    contradicts "$pc /w/shop/cart.cj:15"
done
contradicts '0x4a155 in memcpy at cart.cj:14'
is_outside 'memcpy+0x10 cart.cj:14'
gives 'between shop.Cart.total()+82, exit 1' 'Cart.total+0x52 cart.cj:14'
finds '12:00:00+0800 4242 cart.cj:14'
gives "safepoint $total, safepoint $total, safepoint shop.main()+134, exit 0" $'0x4a155\n0x4a155 0x4a25a'

# Other builds
contradicts "#1  0x000055555559e155 in $raw () at shop/cart.cj:99" && says 'the row has line 14'
says 'from the same build?'
contradicts "4242 E   #1  0x55555559e155 in shop.Cart::total() at shop/basket.cj:14"
contradicts "#01 pc 000000000004a154 /data/shop(_CN4shop4mainHv+80)"
contradicts "#01 pc 000000000004a154 /data/shop($raw+41)"
contradicts "frame #1: 0x000055555559e175 shop\`$raw + 81"
contradicts "func=$raw startIP=0x55555559e104 frameIP=0x55555559e155 pcOff=0x2a" --base 0x555555554000
contradicts '#1 0x55555559e155 in _CN4shop4mainHv ()' --base 0x555555554000
gives 'mismatch shop.Cart.total()+null, exit 1' "#1 0x55555559e955 in $raw ()"
gives "mismatch $total, mismatch shop.main()+134, exit 1" \
    "#1 0x55555559e155 in $raw ()"$'\n#2 0x55555559f25a in _CN4shop4mainHv ()'
says 'no one load base'
gives "mismatch $total, mismatch shop.Cart.total()+16, mismatch shop.Cart.total()+32, exit 1" \
    "$(printf '#%s 0x55555559e%s in %s ()\n' 1 155 $raw 2 114 _CN4shop4mainHv 3 124 _CN4shop4mainHv)"
gives 'between shop.Cart.total()+null, exit 1' 'at shop.Cart::total()(shop/cart.cj:13)'
says 'from the same build?'
finds "./shop($raw+0x51)[0x7f0000001000]" && says 'no load base puts its PC there'

gives 'mismatch shop.Cart.total()+null, exit 1' 'at shop.Cart::total(Int64)(shop/cart.cj:14)'
gives "mismatch $total, between shop.main()+135, between shop.main()+136, exit 1" \
    "$(printf '#%s 0x55555559e%s in %s ()\n' 1 155 $raw 2 25b _CN4shop4mainHv 3 25c _CN4shop4mainHv)"
says 'no call returns there'
gives "safepoint $total, outside, exit 1" "#8  0x55555559e155 in $raw ()"$'\n#9  0x0000000000000000 in ?? ()'

# Faults
signal='4242 E Thread "main" catched unhandled SIGSEGV from managed frame. signal pc: 0x7f000004a155'
gives "faulted $total, faulted $total, safepoint shop.main()+134, exit 1" "$signal, addr: 0x8
4242 E   #0  0x7f000004a155 in $raw at shop/cart.cj:14
4242 E   #1  0x7f000004a25a in _CN4shop4mainHv at shop/main.cj:17"
same 'a faulted frame gets no roots' '[null,null]' "$(of '[.results[:2][].safepoint]')"
gives "faulted? $total, exit 1" "$signal" && says 'give --base'
gives "faulted $total, exit 1" "#00 pc 000000000004a155 /data/shop($raw+81)"
finds "4242 E   #0  0x7f000004a155 in $raw at shop/cart.cj:14"

# Cangjie's frames that lack something, and its debug prints
finds "4242 E   #1  0x55555559e155 in $raw at shop/cart.cj"
finds '4242 E   #1  0x7f000004a155 in ? at shop/cart.cj:14'
gives "safepoint? $total, exit 1" '4242 E   #1  0x7f000004a155 in ?'
finds 'visit frame 0x55555559e104-@0x55555559e155, fp 0x7ffe1000' && says 'only the low bits'
finds 'E map skipped symbol=shop.Cart::total() start_ip=0x55555559e104 frame_ip=0x55555559e155 pc_off=81'
finds "bad root func=$raw startIP=0x55555559e104 frameIP=0x55555559e155 pcOff=0x51"
printf '\t at %s\n' 'shop.Cart::total()(/w/shop/cart.cj)' '_CN4shop4Cart3addHCN4shop4ItemE(:0)' \
    'shop.main()(/w/shop/main.cj:17)' | answers shop >/dev/null
same 'a frame without a line has every row as a candidate' '[3,3,3,4,4,4,4,1]' \
    "$(of '[.results[].candidates]')"
exits 'and the text says that it cannot tell' 0 'cannot tell which of these 2' \
    lookup shop 'at shop.Cart::total()(shop/cart.cj:12)'
"$SMVIEW" build "$SOURCE_DIR/tests/programs/wrapper.json" -o wrapper >/dev/null
for name in 'sum<...>()' 'sum<compiler generated>()'; do
    file=wrapper gives 'safepoint shop.Cart.sum() [virtual wrapper: shop.Cart as bank.Sum]+24, exit 0' \
        "4242 E   #1  0x55555555702c in shop.Cart::$name"
done
cat >spelt.json <<'END'
{"arch": "x86_64", "functions": [
 {"name": "_CNat1fHv$withoutTI", "size": 16, "frame_size": 8, "safepoints": [{"offset": 5, "line": 1}]},
 {"name": "_CGP4shopiiHv", "size": 16, "frame_size": 8, "safepoints": [{"offset": 6, "line": 2}]},
 {"name": "shop$lambda.4.1", "size": 16, "frame_size": 8, "safepoints": [{"offset": 7, "line": 3}]},
 {"name": "_CN4shop3BagIG_E1hHl", "size": 16, "frame_size": 8, "safepoints": [{"offset": 4, "line": 5}]},
 {"name": "_CN4shop1gHl", "size": 16, "frame_size": 8, "safepoints": [{"offset": 8, "line": 4}]},
 {"name": "_CN4shop1gHb", "size": 16, "frame_size": 8, "safepoints": [{"offset": 9, "line": 4}]}]}
END
"$SMVIEW" build spelt.json -o spelt >/dev/null
printf '\t at %s\n' '_CNat1fHv(:1)' 'shop::package_global_init(:2)' 'shop.lambda.4.1()(:3)' \
    'shop::g(Bool)(:4)' 'shop.Bag<...> Bag<...>>::h(Int64)(:5)' | answers spelt >/dev/null
same "names as the runtime spells them" '[5,6,7,9,4]' "$(of '[.results[].offset]')"

# What people type
for text in '*0x4a155' 'Cart.total 0x51' '00000000`0004a155' '“Cart.total+0x51”' 'Cart。total+0x51' \
    'Cart.total（）+0x51' 'cart.cj：１４' '０ｘ４ａ１５５' 'shop+0x4a155' 'Cart.total:14' '*(Cart.total+81)' \
    '[0x4a155]' 'cart.cj(14)'     'at shop.Cart::total（）（shop/cart.cj：14）'; do
    finds "$text"
done
gives 'safepoint shop.Cart.total()+42, exit 0' 'Cart.total+2a'
gives "safepoint $total, safepoint shop.main()+134, exit 0" '0x4a155, 0x4a25a'
gives 'safepoint shop.main()+55, exit 0' 'main main.cj:14'
finds 0x55555559e155 && says 'where gdb loads'
finds 0x14a155 && says 'where Ghidra loads'
cp shop libshop.so
file=libshop.so is_outside 0x55555559e155

# Nothing is dropped silently
same 'one NUL does not make a log binary' "safepoint $total, exit 0" \
    "$(printf 'boot\0\n#1  0x55555559e155 in %s at shop/cart.cj:14\n' $raw | answers shop)"
finds "#1 0x55555559e155 in $raw ()"$'\n#2 main+0x86 [shop] ?\nat large (0:0)\nrbx 0x4a155\nerror at cart.go:14'
same 'lines that look like frames are counted' 2 "$(of .unread)"
says '2 lines looked like frames and were not understood, first: #2 main+0x86'
exits 'and named when there is nothing else' 2 'none was understood: #2 0xzz' \
    lookup shop <<<$'#2 0xzz in f\n#3 0xzz in g'

# Addresses and saved registers
for text in 'Cart.total+0x51 fp=0x7ffe1000' 'visit frame 0x55555559e104-@0x55555559e155, fp 0x7ffe1000'; do
    finds "$text"
    same 'slots have addresses' '[null,"0x7ffe0fd8","0x7ffe0fc8","0x7ffe0fd8","0x7ffe0fc0"]' \
        "$(of '.results[0].safepoint | [.roots[], .derived[].base, .stack_pointers[] | .address]')"
done
exits 'in text too' 0 '^ +\[rbp-56\] at 0x7ffe0fc8$' lookup shop 'Cart.total+0x51 fp=0x7ffe1000'
frame_of() {
    "$SMVIEW" lookup --json shop "Cart.total+0x51 $1" | jq -r '.. | objects | select(.verdict) | .frame_pointer // "none"'
}
same "the file's own frame pointer may be named" 0x7ffe1000 "$(frame_of rbp=0x7ffe1000)"
same "but not another architecture's" none "$(frame_of r11=0x7ffe1000)"
saves() {
    printf '%s\n' "$@" | answers shop >/dev/null
    of '.results[-1].safepoint.roots[0] | [.saved, .saved_by.demangled, .saved_by.location.offset, .address]'
}
charge='0x55555559e1b6 in _CN4shop4Item6chargeHCN4shop6CouponEPl'
discount='0x55555559e2b6 in _CN4shop6折扣HCN4shop6CouponEl'
caller="0x55555559e155 in $raw"
same 'the callee has saved rbx' '[true,"shop.Item.charge(shop.Coupon, CPointer<Int64>)",-24,null]' \
    "$(saves "#0 $charge" "#1 $caller")"
exits 'and the text says where' 0 'rbx is saved by shop.Item.charge.*, in its \[rbp-24\]' \
    lookup shop <<<"#0 $charge"$'\n'"#1 $caller"
same 'one that leaves it alone is passed' '[true,"shop.Cart.total()",-24,null]' \
    "$(saves "#0 $caller" "#1 $discount" "#2 $caller")"
same 'none has' '[false,null,null,null]' "$(saves "#0 $discount" "#1 $caller")"
same 'a C frame may have' '[null,null,null,null]' \
    "$(saves "#0 $charge" '#1 0x7ffff7e00123 in qsort from /lib/libc.so.6' "#2 $caller")"
same 'so may one that is not listed' '[null,null,null,null]' "$(saves "#0 $charge" "#2 $caller")"
inner='at shop.Item::charge()(shop/main.cj:7)'
same "an exception's trace is checked by its calls" '[true,"shop.Item.charge(shop.Coupon, CPointer<Int64>)",-24,null]' \
    "$(saves "$inner" 'at shop.Cart::total()(shop/cart.cj:14)')"
same 'as it leaves out frames' '[null,null,null,null]' "$(saves "$inner" 'at shop.main()(shop/main.cj:15)')"
same 'visited frames are one stack' '[true,"shop.Item.charge(shop.Coupon, CPointer<Int64>)",-24,"0x7ffe0ee8"]' \
    "$(saves 'visit frame 0x55555559e194-@0x55555559e1b6, fp 0x7ffe0f00' \
        'visit frame 0x55555559e104-@0x55555559e155, fp 0x7ffe1000')"

# Several modules
"$SMVIEW" build "$SOURCE_DIR/tests/cli/lookup/lookup.json" -o libapp.so >/dev/null
mkdir libs && cp libapp.so libs && zip -qr app.hap libs
for with in libapp.so libs app.hap; do
    gives "safepoint default.foo()+92, safepoint $total, safepoint default.tail()+20, exit 0" \
        "#0 0x7f000004a15c in _CN7default3fooHv at /src/main.cj:12
#1 0x55555559e155 in $raw at shop/cart.cj:14
#2 0x7f000004a214 in ?? ()" --with $with
    same 'each has its module' '["libapp.so","shop","libapp.so"]' "$(of '[.results[].module]')"
done
gives 'safepoint default.foo()+92, exit 0' 'libapp.so+0x4a15c' --with app.hap
finds 0x4a155 --with app.hap
file=$SMVIEW finds 0x4a155 --with shop
file=app.hap gives 'safepoint default.foo()+92, exit 0' '#01 pc 0004a15b /data/libs/libapp.so'
mkdir -p both/libs/{arm64-v8a,x86_64}
cp libapp.so both/libs/x86_64
sed 's/x86_64/aarch64/; s/rbx/x19/' "$SOURCE_DIR/tests/cli/lookup/lookup.json" |
    "$SMVIEW" build - -o both/libs/arm64-v8a/libapp.so >/dev/null
(cd both && zip -qr ../both.hap libs)
file=both.hap
gives 'safepoint default.foo()+92, exit 0' '#01 pc 0004a15b /data/bundle/libs/arm64/libapp.so'
same "the frame's folder picks the architecture" '"libs/arm64-v8a/libapp.so"' "$(of '.results[0].member')"
file=libapp.so is_outside '#01 pc 0004a15b /data/bundle/libs/arm64/libapp.so'

finish
