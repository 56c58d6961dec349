"""The job behind each command of analysis, from a session to a result that it keeps."""
