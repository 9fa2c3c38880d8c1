package pagedyno.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;

/** A URI or a list of keywords as libpq takes them, with the password apart, so that it reaches no command line and no result. */
public record ConnectionText(String text, @Nullable String password) {
    public static final String FLAG = "--connect";

    private static final Pattern IN_AUTHORITY = Pattern.compile("^postgres(?:ql)?://[^:@/]*(:([^/]*))@");
    private static final Pattern IN_QUERY = Pattern.compile("(?<=[?&])(password=([^&]*)&?)");
    private static final Pattern AS_KEYWORD =
            Pattern.compile("(?<!\\S)(password\\s*=\\s*('(?:\\\\.|[^'\\\\])*'|(?:\\\\.|\\S)*))");

    public static ConnectionText of(String given) {
        if (given.contains("sslpassword")) {
            throw Failure.usage(FLAG + ": keep sslpassword in a service file, since it would show on a command line");
        }
        boolean isUri = given.matches("(?s)postgres(ql)?://.*");
        String text = given;
        String password = null;
        for (Pattern place : isUri ? List.of(IN_AUTHORITY, IN_QUERY) : List.of(AS_KEYWORD)) {
            for (Matcher found = place.matcher(text); found.find(); found = place.matcher(text)) {
                password = isUri
                        ? decode(found.group(2))
                        : found.group(2).replaceAll("(?s)^'(.*)'$", "$1").replaceAll("\\\\(.)", "$1");
                text = text.substring(0, found.start(1)) + text.substring(found.end(1));
            }
        }
        return new ConnectionText(isUri ? text.replaceFirst("[?&]$", "") : text.strip(), password);
    }

    private static String decode(String escaped) {
        try {
            return URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(FLAG + ": the password has a % that two hex digits do not follow");
        }
    }

    /** Returns a command line without its password, which goes into the variables. */
    public static List<String> hide(List<String> arguments, Map<String, String> variables) {
        List<String> words = new ArrayList<>(arguments);
        for (int i = 0; i < words.size(); i++) {
            String flag = words.get(i).startsWith(FLAG + "=") ? FLAG + "=" : "";
            if (!flag.isEmpty()
                    || (i > 0 && words.get(i - 1).equals(FLAG))
                    || words.get(i).matches("(?s)postgres(ql)?://.*")) {
                ConnectionText connection = of(words.get(i).substring(flag.length()));
                connection.exportTo(variables);
                words.set(i, flag + connection.text);
            }
        }
        return words;
    }

    public void exportTo(Map<String, String> variables) {
        if (password != null) {
            variables.put("PGPASSWORD", password);
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
