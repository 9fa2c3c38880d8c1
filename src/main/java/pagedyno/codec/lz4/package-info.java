/** API: the LZ4 block format. */
@NullMarked
package pagedyno.codec.lz4;

import org.jspecify.annotations.NullMarked;
