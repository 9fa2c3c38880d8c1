/** Internal: a user's folders, archives and compressed files, as named streams of bytes. */
@NullMarked
package pagedyno.input.files;

import org.jspecify.annotations.NullMarked;
