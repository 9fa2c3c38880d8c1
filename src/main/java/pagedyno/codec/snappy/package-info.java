/** API: the raw Snappy format. */
@NullMarked
package pagedyno.codec.snappy;

import org.jspecify.annotations.NullMarked;
