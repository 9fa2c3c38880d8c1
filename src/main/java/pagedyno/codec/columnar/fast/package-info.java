/** Internal: {@code page-fast}, and the reader of its version 1. */
@NullMarked
package pagedyno.codec.columnar.fast;

import org.jspecify.annotations.NullMarked;
