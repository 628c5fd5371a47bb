package dev.cellj.cli.release;

import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a node made of a release.
 *
 * @param refusals why, by Worker. The node goes on with what it had of each.
 */
public record Adoption(long version, Map<String, String> refusals) {
    /** The transport's service that has a node read the current release now, and answers with this, in JSON. */
    public static final String SERVICE = "adopt";

    /** The refusals, in words. */
    public String reasons() {
        return refusals.entrySet().stream()
                .map(refusal -> "Worker '" + refusal.getKey() + "': " + refusal.getValue())
                .sorted()
                .collect(Collectors.joining(" "));
    }
}
