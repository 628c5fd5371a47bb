package dev.cellj.assets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rules of {@code _redirects}, of which the first that matches wins. */
final class Redirects {
    static final String FILE = "_redirects";
    static final int LINE_LIMIT_BYTES = 1000;

    private static final int STATIC_LIMIT = 2000;
    private static final int DYNAMIC_LIMIT = 100;

    private final Map<String, RedirectRule> staticRules = new HashMap<>();
    private final List<RedirectRule> dynamicRules = new ArrayList<>();

    Redirects(List<RuleLine> lines) {
        for (RuleLine line : lines) {
            RedirectRule rule = RedirectRule.parse(line);
            rule.from()
                    .literal()
                    .ifPresentOrElse(path -> staticRules.putIfAbsent(path, rule), () -> dynamicRules.add(rule));
            if (staticRules.size() > STATIC_LIMIT) {
                throw line.error("this is past the limit of " + STATIC_LIMIT + " rules without * or a placeholder.");
            }
            if (dynamicRules.size() > DYNAMIC_LIMIT) {
                throw line.error("this is past the limit of " + DYNAMIC_LIMIT + " rules with * or a placeholder.");
            }
        }
    }

    Optional<RedirectRule.Target> find(String path) {
        RedirectRule exact = staticRules.get(path);
        for (RedirectRule rule : dynamicRules) {
            if (exact != null && exact.lineNumber() < rule.lineNumber()) {
                break;
            }
            Optional<RedirectRule.Target> target = rule.apply(path);
            if (target.isPresent()) {
                return target;
            }
        }
        return exact == null ? Optional.empty() : exact.apply(path);
    }
}
