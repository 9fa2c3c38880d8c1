/** Internal: the history tables in which LZ encoders look for earlier bytes. */
@NullMarked
package pagedyno.history;

import org.jspecify.annotations.NullMarked;
