/** Internal: the suite of chunkers. */
@NullMarked
package pagedyno.bench.chunk;

import org.jspecify.annotations.NullMarked;
