/** Internal: building and calling the user's own C. */
@NullMarked
package pagedyno.peer.users;

import org.jspecify.annotations.NullMarked;
