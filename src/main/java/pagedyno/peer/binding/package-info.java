/** Internal: finding, loading and calling native libraries. */
@NullMarked
package pagedyno.peer.binding;

import org.jspecify.annotations.NullMarked;
