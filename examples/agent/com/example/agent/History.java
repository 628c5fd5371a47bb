package com.example.agent;

import java.util.List;

/** What has been said in one conversation. */
public interface History {
    /** The latest messages of the user that contain the text. */
    List<String> search(String text);
}
