ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-I$(srcdir)/include -I$(srcdir)/src $(LIBELF_CFLAGS) $(JANSSON_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wpedantic -Wshadow

# Each area's module.am adds its own files to these.
noinst_LTLIBRARIES = libsmview.la libfrontend.la
libsmview_la_SOURCES =
libsmview_la_LIBADD = $(LIBDW_LIBS) $(LIBELF_LIBS) $(JANSSON_LIBS) $(CAPSTONE_LIBS)
libfrontend_la_SOURCES =
libfrontend_la_LIBADD = libsmview.la
bin_PROGRAMS = smview
smview_SOURCES =
smview_LDADD = libfrontend.la $(NCURSES_LIBS)
unit_tests =
script_tests =
EXTRA_DIST = LICENSE
CLEANFILES =

include src/module.am
include src/image/module.am
include src/formats/cangjie/module.am
include src/formats/cangjie/encode/module.am
include src/formats/llvm/module.am
include src/formats/go/module.am
include src/formats/ocaml/module.am
include src/formats/values/module.am
include src/analysis/lookup/module.am
include src/analysis/code/module.am
include src/analysis/module.am
include src/tui/module.am
include doc/module.am
include data/module.am
include tests/bench/module.am
include tests/module.am
