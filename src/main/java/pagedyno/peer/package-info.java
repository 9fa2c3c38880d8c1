/** Internal: adapters to native and third-party codecs. */
@NullMarked
package pagedyno.peer;

import org.jspecify.annotations.NullMarked;
