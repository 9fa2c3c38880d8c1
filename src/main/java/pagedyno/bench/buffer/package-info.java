/** Internal: the suite of ways to drop buffers. */
@NullMarked
package pagedyno.bench.buffer;

import org.jspecify.annotations.NullMarked;
