/* Labels for made-up Cangjie names, and the bounds on reading them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>

#include "formats/cangjie/names/demangle.h"

enum { CAPACITY = 4096 };

static void expect_in(const char *package, const char *name, const char *label)
{
    char out[CAPACITY];
    size_t package_length;
    if (!cj_demangle(name, out, sizeof out, &package_length))
        fail_msg("refused %s", name);
    assert_string_equal(out, label);
    assert_int_equal(package_length, strlen(package));
    assert_memory_equal(out, package, package_length);

    /* The label needs exactly its own size, and nothing is written past what is offered. */
    size_t size = strlen(label) + 1;
    assert_true(cj_demangle(name, out, size, &package_length));
    assert_string_equal(out, label);
    for (size_t capacity = 0; capacity < size; capacity++) {
        out[capacity] = '#';
        assert_false(cj_demangle(name, out, capacity, &package_length));
        assert_int_equal(out[capacity], '#');
    }
}

static void expect(const char *name, const char *label)
{
    expect_in("shop", name, label);
}

static bool is_readable(const char *name)
{
    char out[CAPACITY];
    size_t package_length;
    return cj_demangle(name, out, sizeof out, &package_length);
}

static void refuse(const char *name)
{
    if (is_readable(name))
        fail_msg("accepted %s", name);
}

struct name {
    char text[20000];
    size_t length;
};

static void append(struct name *name, const char *piece, size_t times)
{
    size_t length = strlen(piece);
    for (; times > 0; times--) {
        assert_true(name->length + length < sizeof name->text);
        memcpy(name->text + name->length, piece, length + 1);
        name->length += length;
    }
}

static void members(void **state)
{
    (void)state;
    expect("_CN4shop4Cart5totalHv", "shop.Cart.total()");
    expect("_CN4shop4Cart6<init>Hlb", "shop.Cart.init(Int64, Bool)");
    expect("_CN4shop4Cart4sizepgHv", "shop.Cart.size::get()");
    expect("_CN4shop4Cart4sizepsHl", "shop.Cart.size::set(Int64)");
    expect("_CN4shop4CartixHl", "shop.Cart.[](Int64)");
    expect("_CN4shop4CartanHl", "shop.Cart.&(Int64)");
    expect("_CN4shop3BagIG_E3mapIG0_HG_", "shop.Bag<T0>.map<T1>(T0)");
    expect("_CN4shop3BagIG_E", "shop.Bag<T0>");
    expect("_CN4shop4Cart5LIMITE", "shop.Cart.LIMIT");
    expect("_CN4shop3payHlE5roundHd", "shop.pay.round(Float64)");
}

static void packages(void **state)
{
    (void)state;
    expect_in("std.core", "_CNat4frobHv", "std.core.frob()");
    expect_in("std.fs", "_CNan4frobHv", "std.fs.frob()");
    expect_in("std.math.numeric", "_CNco4frobHv", "std.math.numeric.frob()");
    expect_in("shop.till", "_CN9shop.till4openHv", "shop.till.open()");
    expect_in("acme::shop", "_CN9acme:shop4openHv", "acme::shop.open()");
    expect_in("", "_CN04openHv", "open()");
    expect("_CN4shopUcart$4openHv", "shop.open()");
    expect("_CN4shopU0000000a1B2c34openHv", "shop.open()");
}

static void types(void **state)
{
    (void)state;
    expect("_CN4shop1fHasilqhtjmr", "shop.f(Int8, Int16, Int32, Int64, IntNative, UInt8, UInt16, "
                                    "UInt32, UInt64, UIntNative)");
    expect("_CN4shop1fHDhfdbcunk",
           "shop.f(Float16, Float32, Float64, Bool, Rune, Unit, Nothing, CString)");
    expect("_CN4shop1fHT1_lbEPhA1_d",
           "shop.f(Tuple<Int64,Bool>, CPointer<UInt8>, RawArray<Float64>[][])");
    expect("_CN4shop1fHF0F0uElbE", "shop.f((Int64, Bool) -> () -> Unit)");
    expect("_CN4shop1fHFCiPuE", "shop.f((CPointer<Unit>) -> Int32)");
    expect("_CN4shop1fHNN4bank4CoinIlbE", "shop.f(bank.Coin<Int64,Bool>)");
    expect("_CN4shop1fHV2_ld", "shop.f(VArray<Int64,$3>, Float64)");
    expect("_CN4shop1fIltHv", "shop.f<Int64,UInt16>()");
}

static void extensions(void **state)
{
    (void)state;
    expect("_CN4shopXl5centsHv", "shop.Int64.cents()");
    expect("_CN4shopXPG_4peekHv", "shop.CPointer.peek()");
    expect("_CN4shopXCN4bank4SafeIG_EeqHY1_", "shop.Safe<T0>.==(bank.Safe<T0>)");
    expect("_CN4shopXlUcart$K_3taxHRN4bank4CoinEY5_", "shop.Int64.tax(bank.Coin, bank.Coin)");
    expect("_CN4shopUcart$XlY1_K_3taxHv", "shop.Int64.tax()");
}

static void back_references(void **state)
{
    (void)state;
    expect("_CN4shop4Cart3addHCNY_Y0_EY3_", "shop.Cart.add(shop.Cart, shop.Cart)");
    expect("_CN4shop4CartY0_HRN4bank4CoinEY2_", "shop.Cart.Cart(bank.Coin, bank.Coin)");
    expect("_CN4shopUcart$1fHCNY_4ItemECNY0_4CartE", "shop.f(shop.Item, shop.Cart)");
    expect("_CN4shop3payHvEY0_1gHv", "shop.pay.pay.g()");
    expect("_CN4shop3payHRN4bank4CoinEE1gHY2_", "shop.pay.g(bank.Coin)");
    /* A short repeat is spelt out and takes no new number. */
    expect("_CN4shop1fHPhPhRN4bank4CoinEY3_",
           "shop.f(CPointer<UInt8>, CPointer<UInt8>, bank.Coin, bank.Coin)");
    expect("_CN4shop1fHkRN4bank4CoinEY3_", "shop.f(CString, bank.Coin, bank.Coin)");
    expect("_CN4shop7PAY_DAYE", "shop.PAY_DAY");
}

static void lambdas_and_closures(void **state)
{
    (void)state;
    expect("_CN4shop3payHlEL_E", "shop.pay.lambda.0()");
    expect("_CN4shop3payHlELz_L10_E", "shop.pay.lambda.62.lambda.63()");
    expect("_CCN4shop3payHlEL0_E$i", "shop.pay.lambda.1() [closure]");
    expect("_CCN4shop3payHl_7$g", "shop.pay(Int64) [generic closure 7]");
    expect("_CCN4shop3payHlEL_E.1$g", "shop.pay.lambda.0() [generic closure 1]");
    expect("_CCN4shop3payHlEL_E.25.140$i", "shop.pay.lambda.0() [closure 25.140]");
    expect("_CCN4shop3payHl_7.2$i.cold", "shop.pay(Int64) [closure 7.2] [cold]");
    expect("_CCLN4shop3payHl$2_.3$g", "shop.pay(Int64) [lambda 2] [generic closure 3]");
    expect("_CLN4shop3payHl.3$2_", "shop.pay(Int64) [3] [lambda 2]");
    expect("_CCIN4shop3zipIG_Hv.2$l.1$i",
           "shop.zip<T0>() [2] [instantiated with Int64] [closure 1]");
    expect_in("", "_CC$Cw$CiF0ulE.1$g", "(Int64) -> Unit [generic closure adapter 1]");
    expect("_CCLN4shop3payHl$2_$g", "shop.pay(Int64) [lambda 2] [generic closure]");
    expect_in("", "_CC$Cw$CiF0uCN4shop3BagIG_ElE$i", "(shop.Bag<Int64>) -> Unit [closure adapter]");
}

static void wrappers(void **state)
{
    (void)state;
    expect("_CVN4shop4Cart3sumHl$N4shop4CartE$CN4bank3SumIG_G0_Elb",
           "shop.Cart.sum(Int64) [virtual wrapper: shop.Cart as bank.Sum<Int64,Bool>]");
    expect("_CMN4shop4Till4openHv$N4shopY_E$CN4bankY_E",
           "shop.Till.open() [mut wrapper: shop.shop as bank.bank]");
    expect("_CVO~plHll$XlCN4bank3SumE4shop$CN4bank3SumE",
           "shop.Int64.+(Int64) [throwing] [virtual wrapper: Int64 as bank.Sum]");
    expect_in("", "_CO&ngHi", "Int32.-() [wrapping]");
    expect("_CIN4shop3zipIG_G0_Hv$lb", "shop.zip<T0,T1>() [instantiated with Int64, Bool]");
}

static void initialisers(void **state)
{
    (void)state;
    expect("_CGP4shopiiHv", "shop [package init]");
    expect("_CGP4shopifHv", "shop [package flag reset]");
    expect("_CGF4shopUcart$ilHv", "shop [file literal init: cart]");
    expect("_CGV4shop4Cart5LIMITHv", "shop.Cart.LIMIT [variable init]");
    expect("_CGV4shopUcart$00_Hv", "shop._.1 [variable init]");
    expect("_CPI4shop3payHlbE3tipHl", "shop.pay(Int64, Bool).tip(Int64) [default value]");
    expect("_CAF4shop4CartE", "shop.Cart [annotations]");
}

static void suffixes(void **state)
{
    (void)state;
    expect("_CN4shop3payHl.cold.1", "shop.pay(Int64) [cold.1]");
    expect("_CN4shop3payHv$withoutTI", "shop.pay() [withoutTI]");
    expect("_CN4shop3payHvEL_E.cold.1", "shop.pay.lambda.0()");
}

static void legacy_declarations(void **state)
{
    (void)state;
    expect("_ZN4shop4Cart5totalEv", "shop.Cart.total()");
    expect("_ZN4shop4Cart5LIMITE", "shop.Cart.LIMIT");
    expect("_ZN4shop3BagIlb6<init>ER_ZN4bank4CoinIdE",
           "shop.Bag<Int64,Bool>.init(bank.Coin<Float64>)");
    expect("_ZN4shop4Cart8$sizesetEl", "shop.Cart.size::set(Int64)");
    expect("_ZN4shop6Extend9bank.safe4Coin2<=S0El", "shop.Coin.<=(Int64)");
    expect("_ZN4shop5$cart4openEv", "shop.open()");
    expect("_ZN4shop1fET2_lbEA1_hEP_uEk",
           "shop.f(Tuple<Int64,Bool>, RawArray<UInt8>[], CPointer<Unit>, CString)");
    expect("_ZN4shop1fEC_ZN018$LambdaCommon_2bldE", "shop.f((Int64, Float64) -> Bool)");
    expect("_ZN4shop6$BOX_l4hashEv", "shop.$Box<Int64>.hash()");
    expect("_ZN4shop3payElb$tip_1l", "shop.pay(Int64, Bool).tip(Int64) [default value]");
    expect("_ZN4shop3payEl_cc_wrapper", "shop.pay(Int64) [cc_wrapper]");
    expect("_ZN4shop3payElQ", "shop.pay(...)");
    expect_in("acme/shop", "_ZN12acme$FS$shop4openEv", "acme/shop.open()");
}

static void legacy_generated(void **state)
{
    (void)state;
    expect("shop$lambda.12", "shop.lambda.12()");
    expect("shop_global_init$", "shop [package init]");
    expect("shop_global_init$_flag_reset", "shop [package flag reset]");
    expect("gv$__ZN4shop5LIMITE", "shop.LIMIT [variable init]");
    expect_in("shop.till", "global_init$_shop.till.7.cart.cj", "shop.till [file init: cart.cj]");
    expect_in("", "global_init$_7.cart.cj", "[file init: cart.cj]");
}

static void unreadable_names(void **state)
{
    (void)state;
    refuse("");
    refuse("main");
    refuse("cost$total");
    refuse("_CRT_START");
    refuse("_CNzz1fHv");
    refuse("_CN4shop9fHv");
    refuse("_CN4shop4294967297fHv");
    refuse("_CN4shop1fHlQ");
    refuse("_CN4shop1fHGzzzzzzzzzzzz_");
    refuse("_CN4shop1fHY9_");  /* no such fragment */
    refuse("_CN4shop1fHPY2_"); /* inside itself */
    refuse("_CNat1fHY_");      /* a package where a type belongs */
    refuse("_CGP4shopzzHv");
    refuse("_ZNSt4swapEv");

    char name[] = "_CN4shopUcart$3BagIG_E3addHCNY_4ItemIT1_lbEE";
    assert_true(is_readable(name));
    for (size_t length = strlen(name); length-- > strlen("_CN4shopUcart$3BagIG_E3");) {
        name[length] = '\0';
        refuse(name);
    }
}

static bool is_readable_with(const char *head, const char *repeated, size_t times, const char *tail)
{
    struct name name = {.length = 0};
    append(&name, head, 1);
    append(&name, repeated, times);
    append(&name, tail, 1);
    return is_readable(name.text);
}

static void depth_and_length_are_bounded(void **state)
{
    (void)state;
    assert_true(is_readable_with("_CN4shop1fH", "P", 50, "l"));
    assert_false(is_readable_with("_CN4shop1fH", "P", 100, "l"));
    assert_false(is_readable_with("_C", "V", 10000, "N4shop1fHv"));
    assert_false(is_readable_with("_ZN4shop1fI", "P_", 5000, "lEv"));
    assert_true(is_readable_with("_CN4shop1fH", "l", 16000, "EL_E"));
    assert_false(is_readable_with("_CN4shop1fH", "l", 17000, "EL_E"));
    refuse("_CN4shop1fHAzzzzz_l");
}

static void reference_bombs_are_cut_short(void **state)
{
    (void)state;
    /* Each tuple holds the one before it twice: 2^50 types in all. */
    static const char digits[] = "23456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnop";
    struct name name = {.length = 0};
    append(&name, "_CN4shop1fHT1_llE", 1);
    for (const char *digit = digits; *digit; digit++) {
        char tuple[16];
        snprintf(tuple, sizeof tuple, "T1_Y%c_Y%c_E", *digit, *digit);
        append(&name, tuple, 1);
    }
    refuse(name.text);

    /* Where the parameters are not shown, they are not expanded either. */
    append(&name, "EL_E", 1);
    expect(name.text, "shop.f.lambda.0()");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members),
        cmocka_unit_test(packages),
        cmocka_unit_test(types),
        cmocka_unit_test(extensions),
        cmocka_unit_test(back_references),
        cmocka_unit_test(lambdas_and_closures),
        cmocka_unit_test(wrappers),
        cmocka_unit_test(initialisers),
        cmocka_unit_test(suffixes),
        cmocka_unit_test(legacy_declarations),
        cmocka_unit_test(legacy_generated),
        cmocka_unit_test(unreadable_names),
        cmocka_unit_test(depth_and_length_are_bounded),
        cmocka_unit_test(reference_bombs_are_cut_short),
    };
    cmocka_set_message_output(CM_OUTPUT_TAP);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
