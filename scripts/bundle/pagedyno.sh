#!/bin/sh
# Runs pagedyno on the Java runtime and the libraries that lie beside this file. Try: pagedyno --help
self=$0
[ ! -L "$self" ] || self=$(readlink -f "$self")
case $self in */*) ;; *) self=./$self ;; esac
here=$(cd "${self%/*}" && pwd) || exit
# In the C locale Java cannot open a file whose name is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
[ ! -f "$here/lib/liblz4.so" ] || export PAGEDYNO_LIBLZ4="${PAGEDYNO_LIBLZ4:-$here/lib/liblz4.so}"
[ ! -f "$here/lib/libzstd.so" ] || export PAGEDYNO_LIBZSTD="${PAGEDYNO_LIBZSTD:-$here/lib/libzstd.so}"
exec "$here/runtime/bin/java" -jar "$here/lib/pagedyno.jar" "$@"
