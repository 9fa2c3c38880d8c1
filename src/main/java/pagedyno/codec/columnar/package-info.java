/** The codecs that know the layout of a PostgreSQL page. Part of the API. */
@NullMarked
package pagedyno.codec.columnar;

import org.jspecify.annotations.NullMarked;
