# shellcheck shell=bash
# Real compilers' output for `verify`, built into the current folder. It needs SOURCE_DIR and
# BUILD_DIR. The benchmark sources it too.

llvm_styles=(O0 O2 cleaned registers)

# llvm_program ARCH STYLE: writes llvm-ARCH-STYLE.o, and the same linked as a .so. They have all
# the functions, or the one that $only names.
llvm_program() {
    local from=$SOURCE_DIR/tests/verify/llvm name=llvm-$1-$2 passes='default<O2>' options=(-O2) after='' layout
    case $2 in
    O0) passes='always-inline,function(instsimplify,dce)' options=(-O0) ;;
    cleaned) after=',function(instcombine,simplifycfg,dce)' ;; # drops what is relocated but dead
    registers) options+=(-max-registers-for-gc-values=6 -fixup-allow-gcptr-in-csr -frame-pointer=all) ;;
    esac
    [[ $1 != aarch64 ]] || options+=(-aarch64-min-jump-table-entries=4)
    # With "ni:1", the optimiser never turns a reference into an integer.
    layout=$(llc-19 -mtriple "$1-linux-gnu" -stop-after=finalize-isel </dev/null |
        sed -n 's/.*target datalayout = "\(.*\)"/\1-ni:1/p')
    cat "$from"/{runtime,lists,trees,arrays,control,calls}.ll |
        opt-19 -mtriple "$1-linux-gnu" -data-layout "$layout" \
            -passes="$passes,rewrite-statepoints-for-gc$after" |
        llvm-link-19 --suppress-warnings - "$from/explicit.ll" |
        llvm-extract-19 --rfunc "^${only-.*}\$" |
        llc-19 -relocation-model=pic -filetype=obj "${options[@]}" -o "$name.o" &&
        ld.lld -shared -Bsymbolic -z notext "$name.o" -o "$name.so"
}

# llvm_programs: all of them.
llvm_programs() {
    local arch style
    for arch in x86_64 aarch64; do
        for style in "${llvm_styles[@]}"; do llvm_program $arch "$style" || return; done
    done
}

# go_programs: writes go-amd64 and go-arm64.
go_programs() {
    # shellcheck source=tests/formats/go/programs.sh
    . "$SOURCE_DIR/tests/formats/go/programs.sh"
    go_build go-amd64 linux amd64
    go_build go-arm64 linux arm64
}

# go_library_programs: after go_programs, writes wharf-amd64 and wharf-arm64. They take longer to
# build, but have thousands of rows outside package runtime.
go_library_programs() {
    local arch
    for arch in amd64 arm64; do
        GOOS=linux GOARCH=$arch go build -trimpath -o wharf-$arch "$SOURCE_DIR/tests/programs/wharf.go" || return
    done
}

# ocaml_programs: writes cart.o, and ocaml-cart, which has the standard library too.
ocaml_programs() {
    cp "$SOURCE_DIR/tests/formats/ocaml/cart.ml" . && ocamlopt -g cart.ml -o ocaml-cart
}
