/** Internal: the suite of page codecs. */
@NullMarked
package pagedyno.bench.codec;

import org.jspecify.annotations.NullMarked;
