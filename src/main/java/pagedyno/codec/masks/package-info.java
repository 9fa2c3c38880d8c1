/** Internal: reads version 1 of {@code page-fast}. */
@NullMarked
package pagedyno.codec.masks;

import org.jspecify.annotations.NullMarked;
