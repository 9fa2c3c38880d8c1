/** Internal: little-endian access to byte arrays, and the copies and comparisons that LZ formats share. */
@NullMarked
package pagedyno.kernel.bytes;

import org.jspecify.annotations.NullMarked;
