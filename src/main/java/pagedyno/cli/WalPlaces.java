package pagedyno.cli;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pagedyno.harness.result.Failure;
import pagedyno.input.wal.WalArchive;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalRecord;

/** Reads times, positions and timelines as PostgreSQL prints them. */
final class WalPlaces {
    /** A date, perhaps a time, and perhaps an offset or a zone. */
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:(?:T| +)(\\d[\\d:.]*))? *(\\S*)");

    private WalPlaces() {}

    static ToLongFunction<WalArchive> position(String flag, String text) {
        OptionalLong lsn = WalFormat.parseLsn(text.strip());
        if (lsn.isPresent()) {
            return _ -> lsn.orElseThrow();
        }
        Instant instant = time(flag, text, ZoneId.systemDefault());
        return archive -> archive.lsnAt(ChronoUnit.MICROS.between(WalRecord.EPOCH, instant));
    }

    /** A time without a zone is this machine's. */
    static Instant time(String flag, String text, ZoneId here) {
        Matcher parts = TIME.matcher(text.strip());
        try {
            if (parts.matches()) {
                LocalDateTime local = LocalDate.parse(parts.group(1))
                        .atTime(LocalTime.parse(requireNonNullElse(parts.group(2), "00:00")));
                String zone = parts.group(3);
                if (zone.matches("(?!UTC$|GMT$)[A-Z][A-Za-z]{2,4}")) {
                    return local.toInstant(abbreviated(flag, zone, local, here));
                }
                return local.atZone(zone.isEmpty() ? here : ZoneId.of(zone)).toInstant();
            }
        } catch (DateTimeException e) {
            // The message below says what is taken.
        }
        throw Failure.usage(flag + " takes an LSN such as 0/3000028, or a time such as '2026-01-31 08:00:00+01', not '"
                + text + "'");
    }

    /** Some abbreviations, such as IST, stand for several offsets. This machine's zone then decides, if it has that one. */
    private static ZoneOffset abbreviated(String flag, String name, LocalDateTime local, ZoneId here) {
        List<ZoneOffset> offsets = offsetsCalled(name, local, here).toList();
        if (offsets.isEmpty()) {
            offsets = ZoneId.getAvailableZoneIds().stream()
                    .flatMap(id -> offsetsCalled(name, local, ZoneId.of(id)))
                    .distinct()
                    .sorted()
                    .toList();
        }
        if (offsets.size() != 1) {
            throw Failure.usage(flag + ": "
                    + (offsets.isEmpty()
                            ? "no zone is called " + name + " on that day"
                            : name + " may mean any of " + offsets)
                    + "; give an offset such as +02");
        }
        return offsets.getFirst();
    }

    private static Stream<ZoneOffset> offsetsCalled(String name, LocalDateTime local, ZoneId zone) {
        return zone.getRules().getValidOffsets(local).stream().filter(offset -> {
            boolean isSummer = zone.getRules().isDaylightSavings(local.toInstant(offset));
            return name.equals(TimeZone.getTimeZone(zone).getDisplayName(isSummer, TimeZone.SHORT, Locale.US));
        });
    }

    /** In decimal, as the log has it; or in eight hex digits, as a file's name has. */
    static int timeline(String text) {
        int number = text.matches("0\\p{XDigit}{7}|0x\\p{XDigit}{1,7}")
                ? Integer.parseInt(text.replace("0x", ""), 16)
                : text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (number < 1) {
            throw Failure.usage("--timeline takes a number from 1 on, such as 10 or 0000000A, not '" + text + "'");
        }
        return number;
    }
}
