package dev.cellj.kafka;

import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.queue.Queues;

/** The two ends of a source or a sink. */
record Link(String topic, String queue) {
    private static final String TOPIC_NAME = "(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}";

    static Link of(Declaration entry, Queues queues) {
        Declaration topic = entry.required("topic");
        if (!topic.text().matches(TOPIC_NAME)) {
            throw topic.mismatch("a topic's name: up to 249 ASCII letters, digits, '.', '_' and '-'");
        }
        return new Link(topic.text(), queues.nameOf(entry.required("queue")));
    }
}
