/** Internal: the history tables in which LZ encoders look for earlier bytes. */
@NullMarked
package pagedyno.kernel.history;

import org.jspecify.annotations.NullMarked;
