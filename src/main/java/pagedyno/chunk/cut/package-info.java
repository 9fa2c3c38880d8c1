/** Internal: the constants that the chunkers and their C twin share. */
@NullMarked
package pagedyno.chunk.cut;

import org.jspecify.annotations.NullMarked;
