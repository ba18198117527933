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
AM_PROG_AR
LT_INIT([disable-shared])

PKG_CHECK_MODULES([NCURSES], [ncursesw])
PKG_CHECK_MODULES([LIBELF], [libelf])
PKG_CHECK_MODULES([LIBDW], [libdw])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11])
dnl Only the libraries: Capstone's own include path trips -Wpedantic.
PKG_CHECK_MODULES([CAPSTONE], [capstone >= 4])
dnl For the clipboard. The header renames b64_ntop, and some systems have it in libc.
AC_SEARCH_LIBS([__b64_ntop], [resolv])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
