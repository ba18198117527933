/* What the library exports is what its headers declare between these two, with C linkage. */
#ifndef SMVIEW_API_H
#define SMVIEW_API_H

#ifdef __cplusplus
#define SMV_BEGIN_API                                                                              \
    _Pragma("GCC visibility push(default)") extern "C"                                             \
    {
#define SMV_END_API                                                                                \
    }                                                                                              \
    _Pragma("GCC visibility pop")
#else
#define SMV_BEGIN_API _Pragma("GCC visibility push(default)")
#define SMV_END_API _Pragma("GCC visibility pop")
#endif

#endif
