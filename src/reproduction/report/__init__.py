"""The reviewer's report and its tables."""
