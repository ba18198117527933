ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-I$(srcdir)/include -I$(srcdir)/src -I$(srcdir)/tests \
	$(LIBELF_CFLAGS) $(LIBARCHIVE_CFLAGS) $(JANSSON_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wpedantic -Wshadow -fvisibility=hidden $(EXTRA_CFLAGS)
# Each file is compiled once. src/module.am makes the static library from the same objects.
AM_LIBTOOLFLAGS = --tag=disable-static

# Copies a template, with the folders as make knows them.
fill_in = $(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's|@VERSION[@]|$(VERSION)|g' \
	-e 's|@prefix[@]|$(prefix)|' -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
	-e 's|@pkgdatadir[@]|$(pkgdatadir)|' -e 's|@docdir[@]|$(docdir)|' \
	-e 's|@PRIVATE_MODULES[@]|$(PRIVATE_MODULES)|' -e 's|@SPIRV_TOOLS_LIBS[@]|$(SPIRV_TOOLS_LIBS)|'

# Each folder's module.am adds its own files to these.
noinst_LTLIBRARIES = libsmview.la libfrontend.la
libsmview_la_SOURCES =
libsmview_la_LIBADD = $(LIBELF_LIBS) $(LIBARCHIVE_LIBS) $(JANSSON_LIBS) $(CAPSTONE_LIBS)
libfrontend_la_SOURCES =
libfrontend_la_LIBADD = libsmview.la
bin_PROGRAMS = smview
smview_SOURCES =
smview_LDADD = libfrontend.la $(NCURSES_LIBS)
unit_tests =
script_tests =
test_helpers =
EXTRA_DIST = CONTRIBUTING.md LICENSE NEWS README.md quickstart
CLEANFILES =

include include/smview/module.am
include src/module.am
include doc/module.am
include data/module.am
include data/completions/module.am
include tests/module.am
