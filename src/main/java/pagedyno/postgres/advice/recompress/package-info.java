/** Internal: the same records with their images, or their updates, stored in other ways. */
@NullMarked
package pagedyno.postgres.advice.recompress;

import org.jspecify.annotations.NullMarked;
