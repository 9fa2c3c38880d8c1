/** Internal: version 2 of {@code page-fast}. */
@NullMarked
package pagedyno.codec.words;

import org.jspecify.annotations.NullMarked;
