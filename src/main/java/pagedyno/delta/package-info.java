/** API: encoders that store the new version of a tuple as a delta against the old one. */
@NullMarked
package pagedyno.delta;

import org.jspecify.annotations.NullMarked;
