/** Internal: native libraries as delta encoders, with the old row as their dictionary. */
@NullMarked
package pagedyno.peer.delta;

import org.jspecify.annotations.NullMarked;
