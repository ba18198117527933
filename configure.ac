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

AC_ARG_WITH([spirv-tools],
  [AS_HELP_STRING([--with-spirv-tools=yes|no|auto], [for 'smview explain spirv' (default: auto)])],
  [], [with_spirv_tools=auto])
have_spirv_tools=no
AS_CASE([$with_spirv_tools],
  [no], [],
  [yes|auto], [PKG_CHECK_MODULES([SPIRV_TOOLS], [SPIRV-Tools >= 2022.1], [have_spirv_tools=yes], [:])],
  [AC_MSG_ERROR([--with-spirv-tools takes yes, no or auto])])
AS_IF([test "$have_spirv_tools" = yes], [
  dnl It is static C++, and its pkg-config file omits the C++ library.
  SPIRV_TOOLS_LIBS="$SPIRV_TOOLS_LIBS -lstdc++ -lm"
  saved_LIBS=$LIBS
  LIBS="$SPIRV_TOOLS_LIBS $LIBS"
  AC_CHECK_FUNC([spvBinaryParse], [], [have_spirv_tools=no])
  LIBS=$saved_LIBS])
AS_IF([test "$with_spirv_tools/$have_spirv_tools" = yes/no],
  [AC_MSG_ERROR([cannot link with SPIRV-Tools 2022.1 or later (Debian: spirv-tools and g++)])])
AS_IF([test "$have_spirv_tools" = yes],
  [AC_DEFINE([HAVE_SPIRV_TOOLS], [1], [Define if SPIR-V modules can be explained.])])
AM_CONDITIONAL([HAVE_SPIRV_TOOLS], [test "$have_spirv_tools" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
