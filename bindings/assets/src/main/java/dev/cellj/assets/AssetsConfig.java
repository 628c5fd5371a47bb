package dev.cellj.assets;

import dev.cellj.spi.binding.Declaration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The value of the manifest key {@code assets}. */
record AssetsConfig(
        Declaration directory,
        Optional<String> binding,
        HtmlHandling htmlHandling,
        NotFoundHandling notFoundHandling,
        WorkerFirst workerFirst,
        boolean hasMain) {

    static AssetsConfig read(Declaration assets, boolean hasMain) {
        assets.allowOnly("directory", "binding", "html_handling", "not_found_handling", "run_worker_first");
        if (!hasMain) {
            for (String key : List.of("binding", "run_worker_first")) {
                if (assets.optional(key).isPresent()) {
                    throw assets.required(key).error("needs a Worker. Add 'main', or remove this key.");
                }
            }
        }
        return new AssetsConfig(
                assets.required("directory"),
                assets.optional("binding").map(Declaration::text),
                assets.optional("html_handling")
                        .map(value -> oneOf(value, HtmlHandling.values()))
                        .orElse(HtmlHandling.AUTO_TRAILING_SLASH),
                assets.optional("not_found_handling")
                        .map(value -> oneOf(value, NotFoundHandling.values()))
                        .orElse(NotFoundHandling.NONE),
                assets.optional("run_worker_first").map(WorkerFirst::read).orElse(WorkerFirst.NEVER),
                hasMain);
    }

    private static <T> T oneOf(Declaration value, T[] choices) {
        return Stream.of(choices)
                .filter(choice -> choice.toString().equals(value.value()))
                .findAny()
                .orElseThrow(() -> value.mismatch(
                        Stream.of(choices).map(String::valueOf).collect(Collectors.joining(", ", "one of ", ""))));
    }
}
