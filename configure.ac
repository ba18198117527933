AC_PREREQ([2.69])
AC_INIT([smview], [0.1.0])
AC_CONFIG_SRCDIR([include/smview/file.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
dnl Their default, "cru", makes ar warn.
: "${ARFLAGS=cr}" "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_CHECK_TOOL([OBJCOPY], [objcopy], [objcopy])
LT_INIT([pic-only])
AM_CONDITIONAL([BUILD_SHARED], [test "$enable_shared" = yes])
AM_CONDITIONAL([BUILD_STATIC], [test "$enable_static" = yes])

PKG_CHECK_MODULES([NCURSES], [ncursesw])
PKG_CHECK_MODULES([LIBELF], [libelf])
PKG_CHECK_MODULES([LIBARCHIVE], [libarchive >= 3.3.3])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11])
dnl Only the libraries: Capstone's own include path trips -Wpedantic.
PKG_CHECK_MODULES([CAPSTONE], [capstone >= 4])
dnl Version 6 renames AArch64's instructions, and spells operands in other ways.
PKG_CHECK_EXISTS([capstone >= 6],
  [AC_MSG_ERROR([Capstone 6 is not supported: install Capstone 4 or 5, and name the folder of its capstone.pc in PKG_CONFIG_PATH])])
dnl For the clipboard. The header renames b64_ntop, and some systems have it in libc.
AC_SEARCH_LIBS([__b64_ntop], [resolv])
AC_SEARCH_LIBS([pthread_create], [pthread])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

dnl SMV_OPTIONAL(NAME, VARIABLE, MODULE, PURPOSE, DEBIAN PACKAGES, FUNCTION, MORE LIBS)
dnl Handles --with-NAME, and sets HAVE_VARIABLE for make and in config.h.
AC_DEFUN([SMV_OPTIONAL], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--with-$1=yes|no|auto], [for $4 (default: auto)])],
    [wanted=$withval], [wanted=auto])
  have_$2=no
  AS_CASE([$wanted],
    [no], [],
    [yes|auto], [PKG_CHECK_MODULES([$2], [$3], [have_$2=yes], [:])],
    [AC_MSG_ERROR([--with-$1 takes yes, no or auto])])
  AS_IF([test "$have_$2" = yes], [
    $2_LIBS="$$2_LIBS $7"
    saved_LIBS=$LIBS
    LIBS="$$2_LIBS $LIBS"
    AC_CHECK_FUNC([$6], [], [have_$2=no])
    LIBS=$saved_LIBS])
  AS_CASE([$wanted/$have_$2],
    [*/yes], [AC_DEFINE([HAVE_$2], [1], [Define for $4.])],
    [yes/no], [AC_MSG_ERROR([cannot link with $3 (Debian: $5)])],
    [$2_LIBS=; AC_MSG_NOTICE([building without $1, which is for $4])])
  AM_CONDITIONAL([HAVE_$2], [test "$have_$2" = yes])])

SMV_OPTIONAL([libdw], [LIBDW], [libdw zlib], [variables, and source lines in LLVM maps],
  [libdw-dev and zlib1g-dev], [dwarf_get_units])
dnl It is static C++, and its pkg-config file omits the C++ library.
SMV_OPTIONAL([spirv-tools], [SPIRV_TOOLS], [SPIRV-Tools >= 2022.1], [explaining SPIR-V modules],
  [spirv-tools and g++], [spvBinaryParse], [-lstdc++ -lm])

AC_SUBST([PRIVATE_MODULES], ['libelf libarchive jansson capstone'])
AS_IF([test "$have_LIBDW" = yes], [PRIVATE_MODULES="libdw zlib $PRIVATE_MODULES"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
